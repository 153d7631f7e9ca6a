#include "fur/coat_mesh.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <unordered_map>

#include "fur/charts.h"
#include "fur/welded_mesh.h"

namespace floof {
namespace {

struct PointShape {
    float curvature = 0;
    float crease = 0;
    bool open = false;
};

PointShape measure(const WeldedMesh& welded, std::uint32_t point) {
    PointShape shape;
    std::uint32_t unpaired = 0;  // Around a closed fan every neighbour comes twice, and so cancels.
    float turned = 0;
    float travelled = 0;
    for (const std::uint32_t corner : welded.corners_at(point)) {
        for (const std::uint32_t neighbour : welded.triangles[corner / 3]) {
            if (neighbour != point) {
                const float turn = glm::distance(welded.normals[point], welded.normals[neighbour]);
                unpaired ^= (neighbour + 1) * 2654435761U;
                shape.crease = std::max(shape.crease, turn);
                turned += turn;
                travelled += glm::distance(welded.positions[point], welded.positions[neighbour]);
            }
        }
    }
    shape.curvature = travelled > 0 ? turned / travelled : 0;
    shape.open = unpaired != 0;
    return shape;
}

/// Fills in what the vertices at a point have in common, which must match exactly or the coat would crack there.
void describe_points(const WeldedMesh& welded, std::span<const Vertex> sources, CoatMesh& mesh) {
    std::vector<const CoatVertex*> first(sources.size(), nullptr);
    std::vector<Border> borders(sources.size(), Border::kNone);
    for (const CoatVertex& vertex : mesh.vertices) {
        const CoatVertex*& twin = first[vertex.point];
        twin = twin != nullptr ? twin : &vertex;
        const Border border = sources[twin->source].uv != sources[vertex.source].uv ? Border::kUvSeam
                              : twin->chart != vertex.chart                         ? Border::kChartCut
                                                                                    : Border::kNone;
        borders[vertex.point] = std::max(borders[vertex.point], border);
    }
    for (CoatVertex& vertex : mesh.vertices) {
        const PointShape shape = measure(welded, vertex.point);
        vertex.curvature = shape.curvature;
        vertex.crease = shape.crease;
        vertex.border = shape.open ? Border::kOpenEdge : borders[vertex.point];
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

CoatMesh build_coat_mesh(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices) {
    const WeldedMesh welded(vertices, indices);
    const std::vector<ChartedTriangle> charted = flatten(welded);

    CoatMesh mesh;
    std::unordered_map<std::uint64_t, std::uint32_t> copies(vertices.size());
    for (std::size_t corner = 0; corner < charted.size() * 3; ++corner) {
        const ChartedTriangle& triangle = charted[corner / 3];
        const std::uint32_t source = indices[corner];
        const auto [copy, added] =
            copies.try_emplace(std::uint64_t{triangle.chart} << 32U | source, mesh.vertices.size());
        if (added) {
            mesh.vertices.push_back({.source = source,
                                     .point = welded.point_of_vertex[source],
                                     .rest_position = vertices[source].position,
                                     .chart = triangle.corners[corner % 3]});
        }
        mesh.indices.push_back(copy->second);
    }
    describe_points(welded, vertices, mesh);
    measure_fineness(welded, mesh);
    return mesh;
}

}  // namespace floof
