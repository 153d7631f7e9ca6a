#include "avatar/topology.h"

#include <algorithm>
#include <numeric>

#include "core/transform.h"

namespace floof {

std::vector<std::uint32_t> weld_points(std::span<const glm::vec3> points) {
    constexpr float kRounding = 2e-6F;  // A few float operations' worth, as a share of the largest coordinate.
    // Sweeping along a skew axis keeps flat and symmetric models from piling up at one depth.
    const glm::vec3 axis = glm::normalize(glm::vec3(0.53F, 0.79F, 0.31F));
    float reach = 0;
    std::vector<std::pair<float, std::uint32_t>> by_depth;
    for (const glm::vec3& point : points) {
        reach = std::max(reach, glm::length(point));
        by_depth.emplace_back(glm::dot(point, axis), by_depth.size());
    }
    std::ranges::sort(by_depth);

    const float tolerance = reach * kRounding;
    std::vector<std::uint32_t> welded(points.size());
    std::vector<std::pair<float, std::uint32_t>> leaders;
    for (const auto& [depth, point] : by_depth) {
        welded[point] = point;
        for (auto leader = leaders.rbegin(); leader != leaders.rend() && depth - leader->first <= tolerance; ++leader) {
            if (glm::distance(points[leader->second], points[point]) <= tolerance) {
                welded[point] = leader->second;
                break;
            }
        }
        if (welded[point] == point) {
            leaders.emplace_back(depth, point);
        }
    }
    return welded;
}

void Occurrences::assign(std::span<const std::uint32_t> keys, std::size_t key_count) {
    starts_.assign(key_count + 1, 0);
    places_.resize(keys.size());
    for (const std::uint32_t key : keys) {
        ++starts_[key];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t place = keys.size(); place-- > 0;) {
        places_[--starts_[keys[place]]] = place;
    }
}

void gather_vertices(Mesh& mesh, std::span<const std::uint32_t> sources) {
    const Occurrences copies(sources, mesh.vertices.size());
    for (Morph& morph : mesh.morphs) {
        std::vector<MorphDelta> deltas;
        for (const MorphDelta& delta : morph.deltas) {
            for (const std::uint32_t copy : copies.of(delta.vertex)) {
                deltas.emplace_back(delta).vertex = copy;
            }
        }
        if (!std::ranges::is_sorted(deltas, {}, &MorphDelta::vertex)) {
            std::ranges::sort(deltas, {}, &MorphDelta::vertex);
        }
        morph.deltas = std::move(deltas);
    }

    std::vector<Vertex> vertices;
    std::vector<Influence> influences;
    vertices.reserve(sources.size());
    for (const std::uint32_t source : sources) {
        Vertex& vertex = vertices.emplace_back(mesh.vertices[source]);
        const auto first = mesh.influences.begin() + vertex.first_influence;
        vertex.first_influence = influences.size();
        influences.insert(influences.end(), first, first + vertex.influence_count);
    }
    mesh.vertices = std::move(vertices);
    mesh.influences = std::move(influences);
}

}  // namespace floof
