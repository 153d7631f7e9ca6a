#pragma once

#include <optional>

#include "animation/performance.h"

namespace floof {

/// A slight sway, with blinks at uneven intervals.
Performance idle_performance(double time);

/// Follows the face while it is found. When it is lost, holds a moment and eases to idle; when it is back, eases to it.
class IdleBlend {
public:
    Performance update(const FaceFrame& face, double time, bool idle_blinks = true);

private:
    std::optional<double> last_time_;
    Performance shown_;
    bool tracking_ = false;
    Performance fade_from_;
    double changed_at_ = 0;  ///< The last moment before the face was found or lost.
    double fade_start_ = 0;
    double fade_seconds_ = 0;
};

}  // namespace floof
