#pragma once

#include <glm/mat2x2.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "fur/coat_mesh.h"
#include "render/surface_source.h"

namespace floof {

/// One corner of a triangle, laid out as in shaders/shells/measure_stretch.glsl.
struct Wedge {
    glm::mat2 chart_to_edges;  ///< Takes a step in the chart to so much of each of the corner's two edges.
    glm::vec3 rest_metric;     ///< The dot products of those steps on the skin at rest: uu, vv and uv.
    std::uint32_t corner;      ///< Its place among the coat's indices.
};

/// The corners from which the skin's stretch is measured, at each vertex that morphs can stretch it around.
struct StretchWedges {
    StretchWedges() = default;
    StretchWedges(const CoatMesh& coat, const SurfaceSource& source);

    std::vector<Wedge> wedges;
    std::vector<std::uint32_t> starts;  ///< Vertex i's run from starts[i] up to starts[i + 1].
};

}  // namespace floof
