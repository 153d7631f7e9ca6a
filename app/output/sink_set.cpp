#include "output/sink_set.h"

#include <algorithm>

#include "core/error.h"

namespace floof {

SinkSet::SinkSet(std::vector<std::unique_ptr<FrameSink>> sinks, Delivery delivery) : delivery_(delivery) {
    for (std::unique_ptr<FrameSink>& sink : sinks) {
        add(std::move(sink));
    }
}

SinkSet::~SinkSet() {
    stop_all();
}

SinkId SinkSet::add(std::unique_ptr<FrameSink> sink) {
    const std::lock_guard lock(mutex_);
    threads_.push_back(std::make_shared<SinkThread>(++last_id_, std::move(sink), delivery_));
    return last_id_;
}

void SinkSet::stop(SinkId id) {
    for (const std::shared_ptr<SinkThread>& thread : threads()) {
        if (thread->status().id == id) {
            thread->stop();
        }
    }
}

void SinkSet::remove(SinkId id) {
    const std::lock_guard lock(mutex_);
    std::erase_if(threads_, [&](const std::shared_ptr<SinkThread>& thread) {
        const SinkStatus status = thread->status();
        return status.id == id && status.ended;
    });
}

bool SinkSet::wants_pixels() const {
    return std::ranges::any_of(threads(), &SinkThread::wants_pixels);
}

void SinkSet::give_texture(unsigned picture) {
    for (const std::shared_ptr<SinkThread>& thread : threads()) {
        thread->give_texture(picture);
    }
}

bool SinkSet::put(const OutputFrame& frame) {
    const std::vector<std::shared_ptr<SinkThread>> all = threads();
    bool wanted = all.empty();
    bool failed = false;
    for (const std::shared_ptr<SinkThread>& thread : all) {
        if (thread->put(frame)) {
            wanted = true;
        } else {
            failed = failed || !thread->status().failure.empty();
        }
    }
    return wanted && !failed;
}

void SinkSet::finish() {
    stop_all();
    for (const std::shared_ptr<SinkThread>& thread : threads()) {
        thread->finish();
    }
    for (const SinkStatus& sink : status()) {
        if (!sink.failure.empty()) {
            throw Error(sink.failure);
        }
    }
}

std::vector<SinkStatus> SinkSet::status() const {
    std::vector<SinkStatus> all;
    for (const std::shared_ptr<SinkThread>& thread : threads()) {
        all.push_back(thread->status());
    }
    return all;
}

/// A copy, so that nobody waits for a sink while holding the mutex.
std::vector<std::shared_ptr<SinkThread>> SinkSet::threads() const {
    const std::lock_guard lock(mutex_);
    return threads_;
}

/// So that they finish side by side, and not in turn.
void SinkSet::stop_all() {
    for (const std::shared_ptr<SinkThread>& thread : threads()) {
        thread->stop();
    }
}

}  // namespace floof
