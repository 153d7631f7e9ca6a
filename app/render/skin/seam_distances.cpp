#include "render/skin/seam_distances.h"

#include <functional>
#include <glm/geometric.hpp>
#include <queue>

namespace floof {

std::vector<float> seam_distances(const CoatMesh& coat, std::span<const Vertex> resting, float most) {
    std::vector<float> distances(resting.size(), most);
    using Visit = std::pair<float, std::uint32_t>;
    std::priority_queue<Visit, std::vector<Visit>, std::greater<>> waiting;
    const auto reach = [&](std::uint32_t vertex, float distance) {
        if (float& known = distances[coat.vertices[vertex].source]; distance < known) {
            known = distance;
            waiting.emplace(distance, vertex);
        }
    };
    for (std::uint32_t vertex = 0; vertex < coat.vertices.size(); ++vertex) {
        if (coat.vertices[vertex].border >= Border::kUvSeam) {
            reach(vertex, 0);
        }
    }
    while (!waiting.empty()) {
        const auto [distance, vertex] = waiting.top();
        waiting.pop();
        const CoatVertex& own = coat.vertices[vertex];
        for (const std::uint32_t triangle :
             std::span(coat.neighbours).subspan(own.first_neighbour, own.neighbour_count)) {
            for (const std::uint32_t other : std::span(coat.indices).subspan(std::size_t{3} * triangle, 3)) {
                reach(other, distance + glm::distance(resting[own.source].position,
                                                      resting[coat.vertices[other].source].position));
            }
        }
    }
    return distances;
}

}  // namespace floof
