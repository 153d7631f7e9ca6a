#include "render/skin/triangle_order.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <tuple>

#include "fur/grooming/groups.h"
#include "render/surface_source.h"

namespace floof {
namespace {

/// Keeps 16 bits, so that rounding does not swap two layers at the same depth from frame to frame.
float rounded_depth(double depth) {
    constexpr int kBits = 16;
    int exponent = 0;
    const double fraction = std::frexp(std::isfinite(depth) ? depth : 0, &exponent);
    return static_cast<float>(std::ldexp(std::round(std::ldexp(fraction, kBits)), exponent - kBits));
}

/// Equal depths keep their order. std::stable_sort would allocate.
void sort_far_to_near(std::vector<TriangleRun>& runs) {
    std::ranges::sort(runs, {}, [](const TriangleRun& run) { return std::tuple(-run.depth, run.surface, run.first); });
}

}  // namespace

TriangleOrder::TriangleOrder(std::size_t surface, const SurfaceSource& source)
    : surface_(surface), posed_(source.resting.size()) {
    const std::vector<std::uint32_t>& indices = source.indices;
    std::ranges::transform(source.resting, posed_.begin(), &Vertex::position);
    const std::vector<std::uint32_t> welded = weld_points(posed_);
    Groups groups(welded.size());
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        groups.join(welded[indices[corner - corner % 3]], welded[indices[corner]]);
    }
    constexpr std::uint32_t kUnnumbered = ~0U;
    std::vector<std::uint32_t> numbers(welded.size(), kUnnumbered);
    pieces_.resize(indices.size() / 3);
    for (std::size_t triangle = 0; triangle < pieces_.size(); ++triangle) {
        std::uint32_t& number = numbers[groups.of(welded[indices[3 * triangle]])];
        if (number == kUnnumbered) {
            number = piece_count_++;
        }
        pieces_[triangle] = number;
    }
}

void TriangleOrder::pose(const SurfaceSource& source, std::span<const glm::mat4> joints,
                         std::span<const float> morph_weights) {
    std::ranges::transform(source.bound, posed_.begin(), &Vertex::position);
    for (std::size_t morph = 0; morph < source.morph_shifts.size(); ++morph) {
        if (morph_weights[morph] != 0) {
            for (const VertexShift& shift : source.morph_shifts[morph]) {
                posed_[shift.vertex] += morph_weights[morph] * shift.by;
            }
        }
    }
    const std::span<const Influence> influences = source.own_influences;
    for (std::size_t index = 0; index < posed_.size(); ++index) {
        const Vertex& vertex = source.bound[index];
        glm::vec4 position(0);
        for (const Influence& influence : influences.subspan(vertex.first_influence, vertex.influence_count)) {
            position += joints[influence.joint] * (influence.weight * glm::vec4(posed_[index], 1));
        }
        posed_[index] = position;
    }
}

/// The triangles, by a counting sort of their depths, as it runs in every frame.
std::span<const std::uint32_t> TriangleOrder::far_to_near() {
    constexpr std::uint32_t kBins = 1024;
    const auto [nearest, furthest] = std::ranges::minmax(depths_);
    const float bins_per_unit = (kBins - 1) / (furthest - nearest);
    keys_.resize(depths_.size());
    for (std::size_t index = 0; index < depths_.size(); ++index) {
        const float bin = (furthest - depths_[index]) * bins_per_unit;
        keys_[index] = bin > 0 && bin < kBins ? static_cast<std::uint32_t>(bin) : 0;
    }
    by_depth_.assign(keys_, kBins);
    return by_depth_.in_order();
}

void TriangleOrder::sort(const SurfaceSource& source, std::span<const glm::mat4> joints,
                         std::span<const float> morph_weights, const glm::vec3& eye, const glm::vec3& forward) {
    if (pieces_.empty()) {
        return;
    }
    pose(source, joints, morph_weights);
    const std::vector<std::uint32_t>& indices = source.indices;
    sides_.assign(std::size_t{2} * piece_count_, {});
    side_of_.resize(pieces_.size());
    depths_.resize(pieces_.size());
    is_collapsed_ = true;
    for (std::size_t triangle = 0; triangle < pieces_.size(); ++triangle) {
        const glm::vec3& a = posed_[indices[3 * triangle]];
        const glm::vec3& b = posed_[indices[3 * triangle + 1]];
        const glm::vec3& c = posed_[indices[3 * triangle + 2]];
        is_collapsed_ = is_collapsed_ && (a == b || b == c || c == a);
        const glm::vec3 normal = glm::cross(b - a, c - a);
        const glm::vec3 from_eye = (a + b + c) / 3.0F - eye;
        depths_[triangle] = glm::dot(from_eye, forward);
        side_of_[triangle] = 2 * pieces_[triangle] + (glm::dot(normal, from_eye) < 0 ? 1 : 0);
        const double area = glm::length(normal);
        sides_[side_of_[triangle]].area += area;
        sides_[side_of_[triangle]].depth_times_area += area * depths_[triangle];
    }

    const std::span<const std::uint32_t> by_depth = far_to_near();
    std::ranges::transform(by_depth, keys_.begin(), [&](std::uint32_t triangle) { return side_of_[triangle]; });
    by_side_.assign(keys_, sides_.size());

    runs_.clear();
    for (std::uint32_t side = 0; side < sides_.size(); ++side) {
        if (const auto count = static_cast<std::uint32_t>(by_side_.of(side).size()); count > 0) {
            // Until the runs are sorted, `first` holds the side.
            runs_.push_back({surface_, side, count, rounded_depth(sides_[side].depth_times_area / sides_[side].area)});
        }
    }
    sort_far_to_near(runs_);
    triangles_.clear();
    for (TriangleRun& run : runs_) {
        const std::span<const std::uint32_t> places = by_side_.of(run.first);
        run.first = static_cast<std::uint32_t>(triangles_.size());
        for (const std::uint32_t place : places) {
            triangles_.push_back(by_depth[place]);
        }
    }
}

void interleave_runs(std::vector<TriangleRun>& runs, std::size_t most_draws) {
    sort_far_to_near(runs);
    const auto starts_a_draw = [&](std::size_t at) { return at == 0 || runs[at].surface != runs[at - 1].surface; };
    std::size_t draws = 0;
    for (std::size_t at = 0; at < runs.size(); ++at) {
        draws += starts_a_draw(at) ? 1 : 0;
    }
    const std::size_t batch = (runs.size() + most_draws - 1) / most_draws;
    for (std::size_t first = 0; draws > most_draws && first < runs.size(); first += batch) {
        std::ranges::sort(std::span(runs).subspan(first, std::min(batch, runs.size() - first)), {},
                          [](const TriangleRun& run) { return std::pair(run.surface, run.first); });
    }
    std::size_t joined = 0;
    for (std::size_t at = 0; at < runs.size(); ++at) {
        if (starts_a_draw(at)) {
            runs[joined++] = runs[at];
        } else {
            runs[joined - 1].count += runs[at].count;
        }
    }
    runs.resize(joined);
}

}  // namespace floof
