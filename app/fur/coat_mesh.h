#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "avatar/mesh.h"

namespace floof {

/// What lies at a point that the hair pattern or the textures do not continue across. Later ones are harsher.
enum class Border { kNone, kChartCut, kUvSeam, kOpenEdge };

struct CoatVertex {
    std::uint32_t source = 0;  ///< Index into the surface's vertices.
    std::uint32_t point = 0;   ///< The `source` that stands for all the vertices at its position.
    glm::vec3 rest_position{0};
    glm::vec2 chart{0};   ///< Where it lies in the hair pattern, in scene units.
    float curvature = 0;  ///< How fast the normal turns around it, in radians a scene unit.
    float crease = 0;     ///< The largest turn of the normal along one edge, in radians.
    Border border = Border::kNone;
};

/// One surface's triangles, with vertices split wherever the hair pattern's charts are cut.
struct CoatMesh {
    std::vector<CoatVertex> vertices;
    std::vector<std::uint32_t> indices;
    /// Means over the surface's area: the length of an edge, and how far the normal turns along it.
    float typical_edge = 0;
    float typical_crease = 0;
};

/// `vertices` are one surface's, posed at rest; `indices` count from its first vertex.
CoatMesh build_coat_mesh(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices);

}  // namespace floof
