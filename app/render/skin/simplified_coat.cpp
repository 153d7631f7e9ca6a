#include "render/skin/simplified_coat.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <limits>

#include "avatar/topology.h"
#include "core/transform.h"

namespace floof {
namespace {

constexpr float kRefused = std::numeric_limits<float>::infinity();

template <typename Values>
float largest_difference(const Values& own, const Values& a, const Values& b, const Values& c, glm::vec3 weights) {
    float largest = 0;
    for (std::size_t at = 0; at < own.size(); ++at) {
        largest = std::max(largest, std::abs(weights.x * a[at] + weights.y * b[at] + weights.z * c[at] - own[at]));
    }
    return largest;
}

class VertexRemover {
public:
    VertexRemover(std::span<const DetailVertex> vertices, std::span<const std::uint32_t> indices)
        : vertices_(vertices), indices_(indices.begin(), indices.end()), used_(vertices.size()) {}

    const std::vector<std::uint32_t>& indices() const { return indices_; }

    /// Each call must allow at least twice what the last did.
    void allow(float length_error, float shade_error) {
        length_error_ = length_error;
        shade_error_ = shade_error;
        std::ranges::for_each(used_, [](float& share) { share /= 2; });
    }

    /// Takes out vertices that are not neighbours of one another.
    void sweep() {
        const Occurrences corners(indices_, vertices_.size());
        std::vector<bool> is_settled(vertices_.size());
        for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) {
            if (!vertices_[vertex].is_locked && !is_settled[vertex] && find_rim(corners.of(vertex)) &&
                remove(vertex, corners.of(vertex))) {
                for (const glm::uvec2 edge : rim_) {
                    is_settled[edge.x] = true;
                }
            }
        }
        std::size_t kept = 0;
        for (std::size_t first = 0; first < indices_.size(); first += 3) {
            const glm::uvec3 triangle(indices_[first], indices_[first + 1], indices_[first + 2]);
            if (triangle.x != triangle.y && triangle.y != triangle.z && triangle.z != triangle.x) {
                std::copy_n(&triangle.x, 3, &indices_[kept]);
                kept += 3;
            }
        }
        indices_.resize(kept);
    }

private:
    /// The far edge of each triangle round the vertex. False unless they close round it.
    bool find_rim(std::span<const std::uint32_t> corners) {
        constexpr std::size_t kMostTriangles = 12;
        rim_.clear();
        if (corners.size() < 3 || corners.size() > kMostTriangles) {
            return false;
        }
        for (const std::uint32_t corner : corners) {
            const std::uint32_t first = corner / 3 * 3;
            rim_.emplace_back(indices_[first + (corner + 1) % 3], indices_[first + (corner + 2) % 3]);
        }
        return std::ranges::all_of(
            rim_, [&](glm::uvec2 edge) { return std::ranges::count(rim_, edge.y, &glm::uvec2::x) == 1; });
    }

    /// Its triangles go to the nearest neighbour that keeps the error small enough.
    bool remove(std::uint32_t vertex, std::span<const std::uint32_t> corners) {
        constexpr std::size_t kTries = 3;
        const glm::vec3 own = vertices_[vertex].position;
        std::ranges::sort(rim_, {}, [&](glm::uvec2 edge) { return glm::distance(own, vertices_[edge.x].position); });
        for (const glm::uvec2 edge : std::span(rim_).first(kTries)) {
            if (const float used = used_[vertex] + error_of_move(vertex, edge.x); used <= 1) {
                for (const std::uint32_t corner : corners) {
                    indices_[corner] = edge.x;
                }
                for (const glm::uvec2 other : rim_) {
                    used_[other.x] = std::max(used_[other.x], used);
                }
                return true;
            }
        }
        return false;
    }

    /// As a share of what is allowed.
    float error_of_move(std::uint32_t vertex, std::uint32_t target) const {
        constexpr float kLongestEdge = 70;  // In allowed errors. Light and touch are worked out at the vertices.
        constexpr float kThinnest = 0.12F;  // A triangle's height over its length.
        const DetailVertex& own = vertices_[vertex];
        const DetailVertex& apex = vertices_[target];
        const float side =
            cross_2d(vertices_[rim_[0].x].chart - own.chart, vertices_[rim_[0].y].chart - own.chart) < 0 ? -1 : 1;
        glm::uvec2 holder(0);
        glm::vec3 weights(-kRefused);
        for (const glm::uvec2 edge : rim_) {
            if (edge.x == target || edge.y == target) {
                continue;
            }
            const glm::vec2 first = vertices_[edge.x].chart - apex.chart;
            const glm::vec2 second = vertices_[edge.y].chart - apex.chart;
            const float area = cross_2d(first, second);
            const float longest =
                std::max({glm::dot(first, first), glm::dot(second, second), glm::dot(second - first, second - first)});
            if (side * area <= kThinnest * longest ||
                glm::distance(apex.position, vertices_[edge.x].position) > kLongestEdge * length_error_) {
                return kRefused;
            }
            const glm::vec2 along =
                glm::vec2(cross_2d(own.chart - apex.chart, second), cross_2d(first, own.chart - apex.chart)) / area;
            const glm::vec3 within(1 - along.x - along.y, along);
            if (std::min({within.x, within.y, within.z}) > std::min({weights.x, weights.y, weights.z})) {
                weights = within;
                holder = edge;
            }
        }
        if (!std::isfinite(weights.x)) {
            return kRefused;
        }
        const DetailVertex& first = vertices_[holder.x];
        const DetailVertex& second = vertices_[holder.y];
        return std::max(
            largest_difference(own.lengths, apex.lengths, first.lengths, second.lengths, weights) / length_error_,
            largest_difference(own.shades, apex.shades, first.shades, second.shades, weights) / shade_error_);
    }

    std::span<const DetailVertex> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<float> used_;  ///< The share of the allowed error that each vertex's triangles have already.
    std::vector<glm::uvec2> rim_;
    float length_error_ = 0;
    float shade_error_ = 0;
};

}  // namespace

SimplifiedCoat simplify_coat(std::span<const DetailVertex> vertices, std::span<const std::uint32_t> indices,
                             float least_error) {
    constexpr int kLevels = 5;
    constexpr int kSweeps = 3;
    constexpr float kLeastShadeError = 0.06F;
    SimplifiedCoat simplified;
    VertexRemover remover(vertices, indices);
    std::size_t last_count = indices.size();
    for (int level = 0; level < kLevels && least_error > 0; ++level) {
        const auto growth = static_cast<float>(1 << level);
        remover.allow(least_error * growth, kLeastShadeError * growth);
        for (int sweep = 0; sweep < kSweeps; ++sweep) {
            remover.sweep();
        }
        if (const std::vector<std::uint32_t>& left = remover.indices(); 10 * left.size() < 9 * last_count) {
            last_count = left.size();
            simplified.levels.push_back({least_error * growth, simplified.indices.size() / 3, left.size() / 3});
            simplified.indices.insert(simplified.indices.end(), left.begin(), left.end());
        }
    }
    return simplified;
}

}  // namespace floof
