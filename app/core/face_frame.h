#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <vector>

#include "core/face_shapes.h"

namespace floof {

/// Degrees, composed as Ry(yaw) Rx(pitch) Rz(roll), as the unmirrored camera sees them:
/// +yaw turns the nose to the picture's right, +pitch looks down, +roll is counter-clockwise.
struct HeadAngles {
    float yaw = 0;
    float pitch = 0;
    float roll = 0;
};

/// What a tracker saw at one moment. Without a face only `frame` and `time` count.
struct FaceFrame {
    std::int64_t frame = 0;
    double time = 0;  ///< Seconds since the source started.
    bool found = false;
    HeadAngles head;
    /// Metres: +x to the picture's right, +y up, +z toward the camera. Calibration makes it zero at the neutral pose.
    std::optional<glm::vec3> position;
    ShapeWeights shapes;
    std::vector<glm::vec2> landmarks;  ///< Pixels from the top left; empty when the source has none.
};

}  // namespace floof
