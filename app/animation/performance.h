#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/face_frame.h"

namespace floof {

/// What the character is doing, whether tracked or idle, in the scene's axes.
struct Performance {
    glm::quat head{1, 0, 0, 0};
    glm::vec3 position{0};  ///< Of the performer's head, in metres from its neutral place.
    ShapeWeights shapes;
};

/// Values out of range are clamped, those that are not numbers read as 0, and shapes that conflict give way.
Performance to_performance(const FaceFrame& face);

glm::quat to_rotation(const HeadAngles& angles);

Performance mix(const Performance& from, const Performance& to, float share);

}  // namespace floof
