#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

#include "fur/welded_mesh.h"

namespace floof {

/// No direction on a chart is stretched or squeezed by more than this.
inline constexpr float kMostChartStretch = 1.3F;

struct ChartedTriangle {
    std::uint32_t chart = 0;
    std::array<glm::vec2, 3> corners{};  ///< In scene units.
};

/// Cuts a surface into patches and lays each one flat at its true size. Hair patterns are mapped through these and
/// not through the model's UVs, which may be stretched or missing. Cuts fall toward the back where they can.
std::vector<ChartedTriangle> flatten(const WeldedMesh& welded);

}  // namespace floof
