#include "fur/coat_mesh.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <optional>
#include <unordered_map>

#include "fur/charts.h"
#include "fur/welded_mesh.h"

namespace floof {
namespace {

/// What all the vertices at a point have in common. Adds the point's triangles to `neighbours`.
CoatVertex describe_point(const WeldedMesh& welded, std::uint32_t point, std::vector<std::uint32_t>& neighbours) {
    CoatVertex shared{.middle = welded.positions[point],
                      .first_neighbour = static_cast<std::uint32_t>(neighbours.size())};
    std::uint32_t unpaired = 0;  // Around a closed fan every other point comes twice, and so cancels.
    float turned = 0;
    float travelled = 0;
    for (const std::uint32_t corner : welded.corners_at(point)) {
        if (welded.area_vector(corner / 3) != glm::vec3(0)) {
            neighbours.push_back(corner / 3);
        }
        for (const std::uint32_t other : welded.triangles[corner / 3]) {
            const float turn = glm::distance(welded.normals[point], welded.normals[other]);
            unpaired ^= (other - point) * 2654435761U;
            shared.crease = std::max(shared.crease, turn);
            turned += turn;
            travelled += glm::distance(welded.positions[point], welded.positions[other]);
        }
    }
    shared.neighbour_count = neighbours.size() - shared.first_neighbour;
    shared.curvature = travelled > 0 ? turned / travelled : 0;
    shared.border = unpaired != 0 ? Border::kOpenEdge : Border::kNone;
    return shared;
}

void describe_points(const WeldedMesh& welded, std::span<const Vertex> sources, CoatMesh& mesh) {
    std::vector<std::optional<CoatVertex>> points(sources.size());
    for (const CoatVertex& vertex : mesh.vertices) {
        const std::uint32_t point = welded.point_of_vertex[vertex.source];
        std::optional<CoatVertex>& shared = points[point];
        if (!shared) {
            shared = describe_point(welded, point, mesh.neighbours);
            shared->chart = vertex.chart;
        }
        const Border border = sources[point].uv != sources[vertex.source].uv ? Border::kUvSeam
                              : shared->chart != vertex.chart                ? Border::kChartCut
                                                                             : Border::kNone;
        shared->border = std::max(shared->border, border);
    }
    for (CoatVertex& vertex : mesh.vertices) {
        CoatVertex described = *points[welded.point_of_vertex[vertex.source]];
        described.source = vertex.source;
        described.chart = vertex.chart;
        vertex = described;
    }
}

void measure_fineness(const WeldedMesh& welded, CoatMesh& mesh) {
    glm::dvec3 sums(0);
    for (std::uint32_t triangle = 0; triangle < welded.triangles.size(); ++triangle) {
        const double area = glm::length(glm::dvec3(welded.area_vector(triangle)));
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t from = welded.triangles[triangle][corner];
            const std::uint32_t to = welded.triangles[triangle][(corner + 1) % 3];
            sums += area * glm::dvec3(glm::distance(welded.positions[from], welded.positions[to]),
                                      glm::distance(welded.normals[from], welded.normals[to]), 1);
        }
    }
    mesh.typical_edge = sums.z > 0 ? static_cast<float>(sums.x / sums.z) : 0;
    mesh.typical_crease = sums.z > 0 ? static_cast<float>(sums.y / sums.z) : 0;
}

}  // namespace

CoatMesh build_coat_mesh(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                         std::span<const glm::vec3> middle) {
    CoatMesh mesh;
    WeldedMesh welded(vertices, indices);
    measure_fineness(welded, mesh);
    welded.move_to(middle);

    const std::vector<ChartedTriangle> charted = flatten(welded);
    std::unordered_map<std::uint64_t, std::uint32_t> copies(vertices.size());
    for (std::size_t corner = 0; corner < charted.size() * 3; ++corner) {
        const ChartedTriangle& triangle = charted[corner / 3];
        const std::uint64_t key = std::uint64_t{triangle.chart} << 32U | indices[corner];
        const auto [copy, added] = copies.try_emplace(key, mesh.vertices.size());
        if (added) {
            mesh.vertices.push_back({.source = indices[corner], .chart = triangle.corners[corner % 3]});
        }
        mesh.indices.push_back(copy->second);
    }
    describe_points(welded, vertices, mesh);
    return mesh;
}

CoatMesh bare_mesh(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices) {
    CoatMesh mesh{.indices = {indices.begin(), indices.end()}};
    for (std::uint32_t source = 0; source < vertices.size(); ++source) {
        mesh.vertices.push_back({.source = source, .middle = vertices[source].position});
    }
    return mesh;
}

}  // namespace floof
