#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

#include "fur/coat_mesh.h"

namespace floof {

/// Where a fin stands. A fin is a small card of hairs that turns to the camera, and shows only at the outline.
struct FinRoot {
    std::uint32_t triangle = 0;
    float random = 0;      ///< 0..1.
    glm::vec2 weights{0};  ///< Of the triangle's second and third corners.
};

struct FinScatter {
    std::vector<FinRoot> roots;
    float spacing = 0;  ///< In scene units; more than was asked for if that would make too many.
};

/// Spreads fins evenly by area, so that the outline does not depend on how the mesh is cut into triangles.
FinScatter scatter_fins(const CoatMesh& mesh, float spacing, std::uint32_t seed);

}  // namespace floof
