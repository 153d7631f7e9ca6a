#include "fur/welded_mesh.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <unordered_map>

#include "core/transform.h"

namespace floof {

WeldedMesh::WeldedMesh(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices) {
    for (const Vertex& vertex : vertices) {
        positions.push_back(vertex.position);
        normals.push_back(vertex.fur_normal);
    }
    point_of_vertex = weld_points(positions);
    std::unordered_map<std::uint32_t, std::uint32_t> other_side;
    for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
        std::uint32_t& point = point_of_vertex[vertex];
        if (glm::dot(normals[vertex], normals[point]) < 0) {
            point = other_side.try_emplace(point, vertex).first->second;
        }
    }

    std::vector<std::uint32_t> corner_points;
    for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
        triangles.push_back({point_of_vertex[indices[first]], point_of_vertex[indices[first + 1]],
                             point_of_vertex[indices[first + 2]]});
        corner_points.insert(corner_points.end(), triangles.back().begin(), triangles.back().end());
    }
    corners_ = Occurrences(corner_points, vertices.size());
}

void WeldedMesh::move_to(std::span<const glm::vec3> places) {
    positions.assign(places.begin(), places.end());
    for (std::uint32_t point = 0; point < positions.size(); ++point) {
        glm::vec3 sum(0);
        for (const std::uint32_t corner : corners_at(point)) {
            sum += normalize_or(area_vector(corner / 3), {});
        }
        normals[point] = normalize_or(sum, normals[point]);
    }
}

std::span<const std::uint32_t> WeldedMesh::corners_at(std::uint32_t point) const {
    constexpr std::size_t kMost = 128;
    const std::span<const std::uint32_t> all = corners_.of(point);
    return all.first(std::min(all.size(), kMost));
}

glm::vec3 WeldedMesh::area_vector(std::uint32_t triangle) const {
    const auto [a, b, c] = triangles[triangle];
    return glm::cross(positions[b] - positions[a], positions[c] - positions[a]);
}

}  // namespace floof
