#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "avatar/mesh.h"
#include "avatar/topology.h"

namespace floof {

/// How triangles join once the vertices at one position count as one point. The two sides of a sheet stay apart.
class WeldedMesh {
public:
    using Triangle = std::array<std::uint32_t, 3>;

    WeldedMesh(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices);

    /// Moves each point, and gives it the normal of the moved surface.
    void move_to(std::span<const glm::vec3> places);

    /// A point has the number of one of its vertices.
    std::vector<std::uint32_t> point_of_vertex;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<Triangle> triangles;  ///< Of points.

    /// Each is three times a triangle's number, plus the corner. The list is cut short at a point that hundreds of
    /// triangles share, which would make walks quadratic.
    std::span<const std::uint32_t> corners_at(std::uint32_t point) const;

    /// Points out of the front, and is twice as long as the area.
    glm::vec3 area_vector(std::uint32_t triangle) const;

private:
    Occurrences corners_{{}, 0};
};

}  // namespace floof
