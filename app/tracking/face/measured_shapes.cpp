#include "tracking/face/measured_shapes.h"
namespace floof {
ShapeWeights measure_shapes(std::span<const glm::vec3>) {
    return {};
}
}  // namespace floof
