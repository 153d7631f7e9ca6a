#pragma once

#include <memory>
#include <vector>

#include "output/sink_thread.h"

namespace floof {

/// Several sinks that get the same frames, each on its own thread.
class SinkSet {
public:
    SinkSet(std::vector<std::unique_ptr<FrameSink>> sinks, Delivery delivery);

    /// False if any sink has failed. The others still get the frame.
    bool put(const OutputFrame& frame);

    /// Waits for every sink to finish, then throws Error if one of them failed.
    void finish();

    /// Safe from any thread.
    std::vector<SinkStatus> status() const;

private:
    std::vector<std::unique_ptr<SinkThread>> threads_;
};

}  // namespace floof
