#pragma once

#include <cstdint>
#include <vector>

#include "avatar/rest_shape.h"

namespace floof {

/// Which vertices act as one. Each list has an entry for each vertex; a group is named by one of its vertices.
struct Welding {
    std::vector<std::uint32_t> coat_group;    ///< One position, on one side of the sheet: they share a fur normal.
    std::vector<std::uint32_t> smooth_group;  ///< One coat group and one normal.
    std::vector<float> angle;                 ///< The sum of the triangle corners at the vertex: its say in a group.
};

/// Gives smooth normals to vertices whose normal is zero, and a fur normal to all.
Welding complete_normals(Mesh& mesh, const RestShape& rest);

}  // namespace floof
