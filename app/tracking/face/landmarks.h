#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "core/face_shapes.h"
#include "tracking/face/crop.h"
#include "tracking/inference/network.h"

namespace floof {

inline constexpr std::size_t kMeshPoints = 468;
inline constexpr std::size_t kIrisPoints = 10;
inline constexpr int kShapeInputPoints = 146;

/// Pixels from the picture's top left; z is in pixels too, and grows away from the camera.
using Landmarks = std::vector<glm::vec3>;

/// Empty if the region holds no face.
Landmarks find_landmarks(inference::Network& mesh, const Picture& picture, const Region& region);

/// Where to look for the same face in the next frame.
Region region_around(const Landmarks& landmarks);

/// Needs the irises too.
ShapeWeights infer_shapes(inference::Network& shapes, const Landmarks& landmarks);

}  // namespace floof
