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

/// All but `source` and `chart` are the same for the vertices at one position, or the coat would crack there.
struct CoatVertex {
    std::uint32_t source = 0;  ///< Index into the surface's vertices.
    glm::vec3 middle{0};       ///< Where its hair passes through the middle of the coat, at rest.
    glm::vec2 chart{0};        ///< Where it lies in the hair pattern, in scene units.
    float curvature = 0;       ///< How fast the coat turns around it, in radians a scene unit.
    float crease = 0;          ///< The coat's largest turn along one of its edges, in radians.
    Border border = Border::kNone;
    /// Its range of CoatMesh::neighbours.
    std::uint32_t first_neighbour = 0;
    std::uint32_t neighbour_count = 0;
};

/// One surface's triangles, with vertices split wherever the hair pattern's charts are cut.
struct CoatMesh {
    std::vector<CoatVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> neighbours;  ///< The triangles around each position.
    /// Means over the skin's area: the length of an edge, and how far the normal turns along it.
    float typical_edge = 0;
    float typical_crease = 0;
};

/// `vertices` are one surface's, posed at rest; `indices` count from its first vertex. Hairs are spaced evenly on
/// `middle`, from coat_middle(), and not on the skin: long fur fans out over a tail's tip, and would look magnified.
CoatMesh build_coat_mesh(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                         std::span<const glm::vec3> middle);

/// The same triangles, with nothing worked out for fur.
CoatMesh bare_mesh(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices);

}  // namespace floof
