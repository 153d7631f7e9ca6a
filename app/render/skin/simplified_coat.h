#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace floof {

/// A vertex, as far as it decides whether a simpler mesh can do without it.
struct DetailVertex {
    glm::vec2 chart{0};
    glm::vec3 position{0};
    /// What must come out right to within a distance, such as its position and its hair's.
    std::array<float, 19> lengths{};
    /// What must come out right to within a few hundredths, such as its normal and its tint.
    std::array<float, 10> shades{};
    bool is_locked = false;
};

/// Fewer of a fine coat's triangles, on the same vertices, for pictures that are too small to show the difference.
struct SimplifiedCoat {
    struct Level {
        float error = 0;  ///< In scene units.
        std::size_t first_triangle = 0;
        std::size_t triangle_count = 0;
    };

    std::vector<Level> levels;           ///< From fine to coarse. One that would save little is left out.
    std::vector<std::uint32_t> indices;  ///< Of each level in turn.
};

/// It takes out one vertex at a time, wherever the triangles that close the gap give its values back. The borders of
/// the charts stay. Debian's meshoptimizer judges only positions, so it would lose markings and the shapes of a face.
SimplifiedCoat simplify_coat(std::span<const DetailVertex> vertices, std::span<const std::uint32_t> indices,
                             float least_error);

}  // namespace floof
