#pragma once

#include <mutex>
#include <utility>

#include "output/frame_sink.h"

namespace floof {

/// A sink that words its state as it works, for other threads to read.
class ReportingSink : public FrameSink {
public:
    SinkState state() const override {
        const std::lock_guard lock(state_mutex_);
        return state_;
    }

protected:
    void report(SinkState state) {
        const std::lock_guard lock(state_mutex_);
        state_ = std::move(state);
    }

private:
    mutable std::mutex state_mutex_;
    SinkState state_;
};

}  // namespace floof
