#pragma once

#include <optional>

#include "core/face_frame.h"

namespace floof {

/// Spreads each tracked move of the head over the output frames until the next is due, so that an output faster than
/// the tracker does not judder. A slower output gets each face as it is, and shapes are never delayed.
class HeadGlide {
public:
    /// Call once for each output frame, with the newest face, new or not. `time` is the output's clock, in seconds.
    FaceFrame update(FaceFrame face, double time);

private:
    std::optional<FaceFrame> shown_;
    double shown_at_ = 0;
    double arrival_ = 0;  ///< When the head should reach the newest face.
};

}  // namespace floof
