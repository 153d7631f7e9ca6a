#include "render/skin/refined_coat.h"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <unordered_map>

namespace floof {
namespace {

/// Halves each edge that is too long, the longest first. An edge is cut the same way from both sides, as that depends
/// only on its ends, so the result has no cracks.
class EdgeSplitter {
public:
    EdgeSplitter(const CoatMesh& coat, std::span<const Vertex> resting, float longest_edge)
        : coat_(coat), resting_(resting), refined_{.longest_edge = longest_edge} {}

    void add_triangle(const glm::uvec3& corners) {
        Triangle whole;
        for (int corner = 0; corner < 3; ++corner) {
            whole[corner] = {corners[corner], resting_[coat_.vertices[corners[corner]].source].position};
            whole[corner].weights[corner] = 1;
        }
        for (waiting_ = {whole}; !waiting_.empty() && !is_too_large();) {
            const Triangle triangle = waiting_.back();
            waiting_.pop_back();
            split(triangle, corners);
        }
    }

    bool is_too_large() const {
        constexpr std::size_t kMostAddedVertices = 30'000;
        return refined_.vertices.size() > kMostAddedVertices;
    }

    RefinedCoat take() { return std::move(refined_); }

private:
    struct Point {
        std::uint32_t vertex = 0;
        glm::vec3 position{0};
        glm::vec3 weights{0};
    };
    using Triangle = std::array<Point, 3>;

    void split(Triangle triangle, const glm::uvec3& corners) {
        std::array<float, 3> lengths{};
        for (std::size_t edge = 0; edge < 3; ++edge) {
            lengths[edge] = glm::distance(triangle[edge].position, triangle[(edge + 1) % 3].position);
        }
        const auto longest = std::ranges::max_element(lengths) - lengths.begin();
        if (lengths[longest] > refined_.longest_edge) {
            std::ranges::rotate(triangle, triangle.begin() + longest);
            const Point middle = middle_of(triangle[0], triangle[1], corners);
            waiting_.push_back({middle, triangle[1], triangle[2]});
            waiting_.push_back({triangle[0], middle, triangle[2]});
        } else {
            refined_.indices.insert(refined_.indices.end(),
                                    {triangle[0].vertex, triangle[1].vertex, triangle[2].vertex});
        }
    }

    Point middle_of(const Point& from, const Point& to, const glm::uvec3& corners) {
        const std::uint64_t edge =
            std::uint64_t{std::min(from.vertex, to.vertex)} << 32U | std::max(from.vertex, to.vertex);
        const auto [known, is_new] = middles_.try_emplace(edge, coat_.vertices.size() + refined_.vertices.size());
        const Point middle{known->second, (from.position + to.position) / 2.0F, (from.weights + to.weights) / 2.0F};
        if (is_new) {
            refined_.vertices.push_back({corners, middle.weights});
        }
        return middle;
    }

    const CoatMesh& coat_;
    std::span<const Vertex> resting_;
    RefinedCoat refined_;
    std::vector<Triangle> waiting_;
    std::unordered_map<std::uint64_t, std::uint32_t> middles_;
};

}  // namespace

RefinedCoat refine_coat(const CoatMesh& coat, std::span<const Vertex> resting, float longest_edge) {
    constexpr float kWorthRefining = 2;
    while (longest_edge > 0 && coat.typical_edge > kWorthRefining * longest_edge) {
        EdgeSplitter splitter(coat, resting, longest_edge);
        for (std::size_t first = 0; first < coat.indices.size(); first += 3) {
            splitter.add_triangle({coat.indices[first], coat.indices[first + 1], coat.indices[first + 2]});
        }
        if (!splitter.is_too_large()) {
            return splitter.take();
        }
        longest_edge *= 1.5F;
    }
    return {};
}

}  // namespace floof
