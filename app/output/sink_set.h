#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "output/sink_thread.h"

namespace floof {

/// Several sinks that get the same frames, each on its own thread. All but finish() is safe from any thread.
class SinkSet {
public:
    SinkSet(std::vector<std::unique_ptr<FrameSink>> sinks, Delivery delivery);
    ~SinkSet();

    SinkId add(std::unique_ptr<FrameSink> sink);

    /// Returns at once. The sink finishes on its own thread, and its status says when it has ended.
    void stop(SinkId id);

    /// Forgets a sink, if it has ended.
    void remove(SinkId id);

    /// As FrameSink's own, for all of them.
    bool wants_pixels() const;
    void give_texture(unsigned picture);

    /// False if any sink has failed, or none wants more. The others still get the frame.
    bool put(const OutputFrame& frame);

    /// Waits for every sink to finish, then throws Error if one of them failed.
    void finish();

    /// In the order in which they were added.
    std::vector<SinkStatus> status() const;

private:
    std::vector<std::shared_ptr<SinkThread>> threads() const;
    void stop_all();

    const Delivery delivery_;
    mutable std::mutex mutex_;
    SinkId last_id_ = 0;
    std::vector<std::shared_ptr<SinkThread>> threads_;
};

}  // namespace floof
