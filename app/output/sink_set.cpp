#include "output/sink_set.h"

#include "core/error.h"

namespace floof {

SinkSet::SinkSet(std::vector<std::unique_ptr<FrameSink>> sinks, Delivery delivery) {
    for (std::unique_ptr<FrameSink>& sink : sinks) {
        threads_.push_back(std::make_unique<SinkThread>(std::move(sink), delivery));
    }
}

bool SinkSet::put(const OutputFrame& frame) {
    bool all_work = true;
    for (const std::unique_ptr<SinkThread>& thread : threads_) {
        all_work = thread->put(frame) && all_work;
    }
    return all_work;
}

void SinkSet::finish() {
    for (const std::unique_ptr<SinkThread>& thread : threads_) {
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
    all.reserve(threads_.size());
    for (const std::unique_ptr<SinkThread>& thread : threads_) {
        all.push_back(thread->status());
    }
    return all;
}

}  // namespace floof
