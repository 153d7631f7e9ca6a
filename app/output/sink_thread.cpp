#include "output/sink_thread.h"

#include <cmath>

#include "core/clock.h"

namespace floof {

SinkThread::SinkThread(SinkId id, std::unique_ptr<FrameSink> sink, Delivery delivery)
    : sink_(std::move(sink)),
      frames_(delivery),
      status_{.id = id, .description = sink_->description()},
      thread_([this] { run(); }) {}

SinkThread::~SinkThread() {
    finish();
}

bool SinkThread::wants_pixels() const {
    const std::lock_guard lock(mutex_);
    return sink_ && sink_->wants_pixels();
}

void SinkThread::give_texture(unsigned picture) {
    const std::lock_guard lock(mutex_);
    if (sink_) {
        sink_->take_texture(picture);
    }
}

void SinkThread::stop() {
    frames_.close();
    const std::lock_guard lock(mutex_);
    if (sink_) {
        sink_->hurry();
    }
}

void SinkThread::finish() {
    stop();
    if (thread_.joinable()) {
        thread_.join();
    }
}

SinkStatus SinkThread::status() const {
    const std::lock_guard lock(mutex_);
    SinkStatus status = status_;
    status.dropped = frames_.dropped();
    if (sink_) {
        status.state = sink_->state();
    }
    return status;
}

void SinkThread::run() {
    std::string failure;
    try {
        while (const std::optional<OutputFrame> frame = sink_->done() ? std::nullopt : frames_.take()) {
            if (frame->is_read_back || !sink_->wants_pixels()) {  // A sink may have joined since the frame was drawn.
                sink_->write(*frame);
                count(*frame);
            }
        }
        sink_->finish();
    } catch (const std::exception& error) {
        failure = error.what();
    }

    std::unique_lock lock(mutex_);
    status_.failure = std::move(failure);
    status_.state = sink_->state();
    frames_.close();
    frames_.try_take();
    std::unique_ptr<FrameSink> leaving = std::move(sink_);
    lock.unlock();
    leaving.reset();  // It may take a while, and status() must not.
    lock.lock();
    status_.ended = true;
}

void SinkThread::count(const OutputFrame& frame) {
    const std::lock_guard lock(mutex_);
    ++status_.written;
    if (frame.captured) {
        const double delay = to_milliseconds(Clock::now() - *frame.captured);
        status_.delay_milliseconds = std::lerp(status_.delay_milliseconds.value_or(delay), delay, 0.15);
    }
}

}  // namespace floof
