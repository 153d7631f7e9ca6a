#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "fur/coat_mesh.h"

namespace floof {

/// A point of one of a coat's triangles. It is laid out as in shaders/shells/refine.comp.
struct CoatBlend {
    alignas(16) glm::uvec3 corners;
    alignas(16) glm::vec3 weights;
};

/// A coarse coat, cut into smaller triangles of the same shape. Its light can then be worked out at the vertices, and
/// the thin runs of layers that an outline or a seam needs stay close to it.
struct RefinedCoat {
    std::vector<CoatBlend> vertices;     ///< They are numbered after the coat's own.
    std::vector<std::uint32_t> indices;  ///< Of all the triangles. Empty if the coat is fine enough.
    float longest_edge = 0;
};

/// `resting` holds the vertices that the coat was made from. Bare triangles are cut too, as a brush may give them fur.
/// A coat that would get too many triangles has longer edges than were asked for.
RefinedCoat refine_coat(const CoatMesh& coat, std::span<const Vertex> resting, float longest_edge);

}  // namespace floof
