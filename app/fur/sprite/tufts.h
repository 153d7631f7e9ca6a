#pragma once

#include <array>
#include <functional>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <vector>

#include "fur/sprite/ground.h"

namespace floof {

inline constexpr int kTimeSteps = 16;
inline constexpr int kMostSegments = 6;

/// One of a tuft's hairs, which follows the tuft's spine. Sizes are in texels.
struct TuftHair {
    float root_offset = 0;  ///< Sideways from the spine.
    float tip_offset = 0;
    float length = 1;  ///< As a share of the spine's.
    float width = 1;
    float tone = 0;  ///< Lighter or darker than the drawing, -1..1.
};

struct Tuft {
    glm::vec2 root{0};
    int segments = 2;
    /// At each time, the joints of the spine from the root on, relative to the root, with z dropped.
    std::array<std::array<glm::vec2, kMostSegments + 1>, kTimeSteps> poses{};
    glm::u8vec4 colour{0};  ///< The drawing's, at the root.
    std::vector<TuftHair> hairs;
};

/// As a layer's time rises, its hairs swing to the side that lies along this, so that a push can be turned into time.
/// It has y down.
glm::vec2 swing_axis(int layer);

/// Scatters one layer's tufts evenly over the ground, until `take` returns false.
void grow_tufts(const Ground& ground, const SpriteRecipe& recipe, int layer,
                const std::function<bool(const Tuft&)>& take);

}  // namespace floof
