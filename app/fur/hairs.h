#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

#include "material/shell_params.h"

namespace floof {

/// A pattern is a square that tiles, this many hairs a side. Its unit is the distance between hairs.
inline constexpr int kTileHairs = 128;

/// The shell parameters that shape a pattern's hairs.
struct HairStyle {
    HairStyle(const ShellParams& shell, std::uint32_t extra_seed);
    auto operator<=>(const HairStyle&) const = default;

    std::string pattern;
    float thickness_base;
    float thickness_tip;
    float length_variation;
    float clumping;
    float clump_size;
    float tousle;
    std::uint32_t seed;
};

/// One hair of the tile, before combing. `along` runs from 0 at its root to 1 at its tip.
struct Hair {
    glm::vec2 root{0};
    glm::vec2 gather{0};  ///< The move that takes its tip into its tuft.
    glm::vec2 lean{0};
    glm::vec2 curl{0};  ///< From the axis that it winds around to its root.
    float length = 1;   ///< As a share of the coat's.
    float thickness_base = 1;
    float thickness_tip = 0;
    float tone = 0.5F;  ///< 0..1, for colour variation.

    glm::vec2 place(float along) const;
    float thickness(float along) const;
};

/// Tufts need hair that is long beside their width, so each style also has a smooth form for short fur.
enum class HairForm { kTufted, kSmooth };

std::vector<Hair> grow_hairs(const HairStyle& style, HairForm form);

}  // namespace floof
