#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "output/frame_sink.h"

namespace floof::test {

using WriteFrame = std::function<void(const OutputFrame&)>;

/// A sink for each function.
inline std::vector<std::unique_ptr<FrameSink>> sinks_calling(const std::vector<WriteFrame>& functions) {
    struct Sink final : FrameSink {
        explicit Sink(WriteFrame write_frame) : function(std::move(write_frame)) {}
        std::string description() const override { return "test"; }
        void write(const OutputFrame& frame) override { function(frame); }
        WriteFrame function;
    };
    std::vector<std::unique_ptr<FrameSink>> sinks;
    sinks.reserve(functions.size());
    for (const WriteFrame& function : functions) {
        sinks.push_back(std::make_unique<Sink>(function));
    }
    return sinks;
}

}  // namespace floof::test
