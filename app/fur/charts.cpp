#include "fur/charts.h"

#include <algorithm>
#include <glm/mat2x2.hpp>
#include <numeric>
#include <queue>

#include "core/transform.h"
#include "fur/random.h"

namespace floof {
namespace {

constexpr std::uint32_t kNoChart = ~0U;

/// Where a point lies on the chart that is growing, and which way the chart's u runs there.
struct Placement {
    std::uint32_t chart = kNoChart;
    glm::vec2 place{0};
    glm::vec3 u_axis{1, 0, 0};
};

glm::vec3 along_surface(const glm::vec3& vector, const glm::vec3& normal) {
    return normalize_or(vector - normal * glm::dot(vector, normal), any_perpendicular(normal));
}

/// Grows charts as discrete exponential maps (Schmidt, Grimm and Wyvill, 2006), until they would stretch too far.
class Flattener {
public:
    explicit Flattener(const WeldedMesh& welded)
        : welded_(welded),
          placements_(welded.positions.size()),
          result_(welded.triangles.size(), {.chart = kNoChart}) {}

    void grow_from(std::uint32_t seed) {
        if (result_[seed].chart != kNoChart) {
            return;
        }
        chart_ = seed;
        const std::array<glm::vec2, 3> corners = true_shape(seed);
        const WeldedMesh::Triangle& points = welded_.triangles[seed];
        const glm::vec3 u_axis = welded_.positions[points[1]] - welded_.positions[points[0]];
        for (int corner = 0; corner < 3; ++corner) {
            placements_[points[corner]] = {chart_, corners[corner],
                                           along_surface(u_axis, welded_.normals[points[corner]])};
        }
        // Each chart starts somewhere else in the pattern, so that small ones do not all look alike.
        origin_ = random_.in_square() * (20 * glm::length(corners[1]));
        accept(seed);
        while (!frontier_.empty()) {
            const std::uint32_t triangle = frontier_.top().second;
            frontier_.pop();
            try_to_add(triangle);
        }
    }

    std::vector<ChartedTriangle> take_result() { return std::move(result_); }

private:
    bool placed(std::uint32_t point) const { return placements_[point].chart == chart_; }

    /// The triangle in its own plane, with its first edge along u.
    std::array<glm::vec2, 3> true_shape(std::uint32_t triangle) const {
        const auto [a, b, c] = welded_.triangles[triangle];
        const glm::vec3 first = welded_.positions[b] - welded_.positions[a];
        const glm::vec3 second = welded_.positions[c] - welded_.positions[a];
        const glm::vec3 u_axis = normalize_or(first, {1, 0, 0});
        return {glm::vec2(0), glm::vec2(glm::length(first), 0),
                glm::vec2(glm::dot(second, u_axis), glm::length(glm::cross(u_axis, second)))};
    }

    /// Averages where each neighbour that is already on the chart would put the point.
    Placement estimate(std::uint32_t point) const {
        const glm::vec3& normal = welded_.normals[point];
        glm::vec2 place(0);
        glm::vec3 u_axis(0);
        double total = 0;
        for (const std::uint32_t corner : welded_.corners_at(point)) {
            for (const std::uint32_t neighbour : welded_.triangles[corner / 3]) {
                if (!placed(neighbour)) {
                    continue;
                }
                const Placement& from = placements_[neighbour];
                const glm::vec3 step = welded_.positions[point] - welded_.positions[neighbour];
                const glm::vec3 between = normalize_or(normal + welded_.normals[neighbour], normal);
                const glm::vec3 u = along_surface(from.u_axis, between);
                const glm::vec3 flat = along_surface(step, between) * glm::length(step);
                const glm::vec2 guess =
                    from.place + glm::vec2(glm::dot(flat, u), glm::dot(flat, glm::cross(between, u)));
                const double weight = 1 / (static_cast<double>(glm::dot(step, step)) + 1e-30);
                total += weight;
                place = glm::mix(place, guess, static_cast<float>(weight / total));
                u_axis = glm::mix(u_axis, u, static_cast<float>(weight / total));
            }
        }
        return {total > 0 ? chart_ : kNoChart, place, along_surface(u_axis, normal)};
    }

    bool keeps_its_shape(std::uint32_t triangle) const {
        const std::array<glm::vec2, 3> shape = true_shape(triangle);
        const auto [a, b, c] = welded_.triangles[triangle];
        if (shape[1].x == 0 || shape[2].y == 0) {
            return true;  // It has no area to draw.
        }
        const glm::mat2 charted(placements_[b].place - placements_[a].place,
                                placements_[c].place - placements_[a].place);
        const glm::mat2 map = charted * glm::inverse(glm::mat2(shape[1], shape[2]));
        // The singular values are the sum and the difference of the map's turning and reflecting parts.
        const float turning = std::hypot(map[0][0] + map[1][1], map[0][1] - map[1][0]) / 2;
        const float reflecting = std::hypot(map[0][0] - map[1][1], map[0][1] + map[1][0]) / 2;
        return turning + reflecting <= kMostChartStretch && turning - reflecting >= 1 / kMostChartStretch;
    }

    void try_to_add(std::uint32_t triangle) {
        if (result_[triangle].chart != kNoChart) {
            return;
        }
        const WeldedMesh::Triangle& points = welded_.triangles[triangle];
        const auto fresh = std::ranges::find_if_not(points, [&](std::uint32_t point) { return placed(point); });
        if (fresh != points.end()) {
            placements_[*fresh] = estimate(*fresh);
        }
        if ((fresh == points.end() || placed(*fresh)) && keeps_its_shape(triangle)) {
            accept(triangle);
        } else if (fresh != points.end()) {
            placements_[*fresh].chart = kNoChart;
        }
    }

    void accept(std::uint32_t triangle) {
        const WeldedMesh::Triangle& points = welded_.triangles[triangle];
        result_[triangle].chart = chart_;
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec2 place = placements_[points[corner]].place;
            const std::uint32_t next = points[(corner + 1) % 3];
            result_[triangle].corners[corner] = origin_ + place;
            for (const std::uint32_t shared : welded_.corners_at(points[corner])) {
                const std::uint32_t neighbour = shared / 3;
                if (result_[neighbour].chart == kNoChart &&
                    std::ranges::count(welded_.triangles[neighbour], next) != 0) {
                    frontier_.emplace(-glm::length(place + placements_[next].place), neighbour);
                }
            }
        }
    }

    const WeldedMesh& welded_;
    std::vector<Placement> placements_;
    std::vector<ChartedTriangle> result_;
    std::priority_queue<std::pair<float, std::uint32_t>> frontier_;  ///< Nearest to the seed first.
    std::uint32_t chart_ = 0;
    glm::vec2 origin_{0};
    Random random_{0};
};

}  // namespace

std::vector<ChartedTriangle> flatten(const WeldedMesh& welded) {
    std::vector<float> facing_front(welded.triangles.size());
    for (std::uint32_t triangle = 0; triangle < facing_front.size(); ++triangle) {
        facing_front[triangle] = normalize_or(welded.area_vector(triangle), {0, 0, -2}).z;
    }
    std::vector<std::uint32_t> seeds(facing_front.size());
    std::iota(seeds.begin(), seeds.end(), 0);
    std::ranges::stable_sort(seeds, std::greater(), [&](std::uint32_t triangle) { return facing_front[triangle]; });

    Flattener flattener(welded);
    for (const std::uint32_t seed : seeds) {
        flattener.grow_from(seed);
    }
    return flattener.take_result();
}

}  // namespace floof
