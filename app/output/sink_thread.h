#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "core/mailbox.h"
#include "output/frame_sink.h"

namespace floof {

using SinkId = std::uint64_t;

struct SinkStatus {
    SinkId id = 0;
    std::string description;
    SinkState state;
    std::uint64_t written = 0;
    std::uint64_t dropped = 0;
    /// A running mean of the time from the capture of a face until the sink had taken its picture.
    std::optional<double> delay_milliseconds;
    std::string failure;  ///< Why it stopped; empty while it works.
    bool ended = false;   ///< It has finished or failed, and has let go of its port, device or file.
};

/// Runs a sink on its own thread.
class SinkThread {
public:
    SinkThread(SinkId id, std::unique_ptr<FrameSink> sink, Delivery delivery);
    ~SinkThread();

    /// False once the sink takes no more.
    bool put(OutputFrame frame) { return frames_.put(std::move(frame)); }

    /// As FrameSink's own.
    bool wants_pixels() const;
    void give_texture(unsigned picture);

    /// Lets the sink finish, without waiting for it.
    void stop();

    /// Waits until the last frame is written and the sink is finished. Call it from one thread.
    void finish();

    SinkStatus status() const;

private:
    void run();
    void count(const OutputFrame& frame);

    std::unique_ptr<FrameSink> sink_;  ///< Other threads use it only under the mutex.
    Mailbox<OutputFrame> frames_;
    mutable std::mutex mutex_;
    SinkStatus status_;
    std::thread thread_;
};

}  // namespace floof
