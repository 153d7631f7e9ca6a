#pragma once

#include <glm/vec3.hpp>
#include <span>

#include "core/face_shapes.h"

namespace floof {

/// Blinks, jaw, smile, pucker and brows from distances between landmarks, for the model that has no shape network.
/// Takes HeadPose::upright_points. The weights have about the range of that network's, so one calibration suits both.
ShapeWeights measure_shapes(std::span<const glm::vec3> points);

}  // namespace floof
