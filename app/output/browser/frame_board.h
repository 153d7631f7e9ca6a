#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>

#include "core/clock.h"
#include "core/image.h"

namespace floof {

/// Holds the newest picture for any number of viewers, each of which takes it when it is ready for one.
class FrameBoard {
public:
    struct Posting {
        std::uint64_t number = 0;  ///< From 1.
        Clock::time_point posted;
        std::shared_ptr<const Image> image;
    };

    struct Audience {
        bool present = false;
        /// A running mean of the time from posting a picture until a viewer has it and is back.
        std::optional<double> delay_milliseconds;
    };

    /// A null image takes the last one down, so that a viewer who comes later is not shown an old picture.
    void post(std::shared_ptr<const Image> image, Clock::time_point time);

    /// Waits for a picture other than the one that this viewer has drawn. Gives nothing after `patience`, or once
    /// closed.
    std::optional<Posting> next(std::uint64_t drawn, std::chrono::milliseconds patience);

    void close();
    Audience audience() const;

private:
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    Posting newest_;
    std::deque<Clock::time_point> recent_times_;  ///< The newest first.
    std::optional<Clock::time_point> last_visit_;
    std::optional<double> delay_milliseconds_;
    bool closed_ = false;
};

}  // namespace floof
