#include "render/skin/stretch_wedges.h"

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <optional>

namespace floof {
namespace {

/// None if the triangle has no area in its chart.
std::optional<Wedge> wedge_at(const CoatMesh& coat, const SurfaceSource& source, std::uint32_t corner) {
    std::array<glm::vec2, 3> chart{};
    std::array<glm::vec3, 3> rest{};
    for (std::uint32_t step = 0; step < 3; ++step) {
        const CoatVertex& vertex = coat.vertices[coat.indices[corner / 3 * 3 + (corner + step) % 3]];
        chart[step] = vertex.chart;
        rest[step] = source.resting[vertex.source].position;
    }
    const glm::mat2 edges(chart[1] - chart[0], chart[2] - chart[0]);
    constexpr float kThinnest = 1e-3F;  // As the sine of its angle.
    if (std::abs(glm::determinant(edges)) <= kThinnest * glm::length(edges[0]) * glm::length(edges[1])) {
        return std::nullopt;
    }
    const glm::mat2x3 rest_edges(rest[1] - rest[0], rest[2] - rest[0]);
    // A chart is cut halfway up the coat, so in a hollow it is smaller than the skin. The slightest move there would
    // count as a great stretch, so the steps are shortened until none is longer on the skin than in the chart.
    glm::mat2 to_edges = glm::inverse(edges);
    glm::mat2x3 steps = rest_edges * to_edges;
    to_edges /= std::max({glm::length(steps[0]), glm::length(steps[1]), 1.0F});
    steps = rest_edges * to_edges;
    return Wedge{
        to_edges, {glm::dot(steps[0], steps[0]), glm::dot(steps[1], steps[1]), glm::dot(steps[0], steps[1])}, corner};
}

/// For each vertex, whether a morph moves any of its triangles.
std::vector<bool> find_stretchable(const CoatMesh& coat, const SurfaceSource& source) {
    const auto is_morphed = [&](std::uint32_t vertex) {
        const std::uint32_t own = coat.vertices[vertex].source;
        return source.first_delta[own + 1] > source.first_delta[own];
    };
    std::vector<bool> stretchable(coat.vertices.size());
    for (std::size_t first = 0; first < coat.indices.size(); first += 3) {
        if (const std::span corners = std::span(coat.indices).subspan(first, 3);
            std::ranges::any_of(corners, is_morphed)) {
            std::ranges::for_each(corners, [&](std::uint32_t vertex) { stretchable[vertex] = true; });
        }
    }
    return stretchable;
}

}  // namespace

StretchWedges::StretchWedges(const CoatMesh& coat, const SurfaceSource& source) : starts{0} {
    const std::vector<bool> stretchable = find_stretchable(coat, source);
    for (std::uint32_t vertex = 0; vertex < coat.vertices.size(); ++vertex) {
        const CoatVertex& own = coat.vertices[vertex];
        for (const std::uint32_t triangle :
             std::span(coat.neighbours).subspan(own.first_neighbour, stretchable[vertex] ? own.neighbour_count : 0)) {
            // Those across a cut have another copy of the vertex, and a chart that is turned another way.
            for (std::uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
                if (const auto wedge = coat.indices[corner] == vertex ? wedge_at(coat, source, corner) : std::nullopt) {
                    wedges.push_back(*wedge);
                }
            }
        }
        starts.push_back(wedges.size());
    }
}

}  // namespace floof
