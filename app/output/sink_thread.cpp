#include "output/sink_thread.h"

#include <cmath>

namespace floof {

SinkThread::SinkThread(std::unique_ptr<FrameSink> sink, Delivery delivery)
    : sink_(std::move(sink)),
      frames_(delivery),
      status_{.description = sink_->description()},
      thread_([this] { run(); }) {}

SinkThread::~SinkThread() {
    finish();
}

void SinkThread::finish() {
    frames_.close();
    if (thread_.joinable()) {
        thread_.join();
    }
}

SinkStatus SinkThread::status() const {
    const std::lock_guard lock(mutex_);
    SinkStatus status = status_;
    status.dropped = frames_.dropped();
    return status;
}

void SinkThread::run() {
    try {
        while (const std::optional<OutputFrame> frame = frames_.take()) {
            sink_->write(*frame);
            count(*frame);
        }
        sink_->finish();
    } catch (const std::exception& error) {
        const std::lock_guard lock(mutex_);
        status_.failure = error.what();
        frames_.close();
    }
}

void SinkThread::count(const OutputFrame& frame) {
    const std::lock_guard lock(mutex_);
    ++status_.written;
    if (frame.captured) {
        const double delay =
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - *frame.captured).count();
        status_.delay_milliseconds = std::lerp(status_.delay_milliseconds.value_or(delay), delay, 0.15);
    }
}

}  // namespace floof
