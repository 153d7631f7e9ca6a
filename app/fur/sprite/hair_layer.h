#pragma once

#include <stop_token>

#include "fur/sprite/ground.h"

namespace floof {

/// When a layer's hair is over one texel, and how it looks there.
struct HairTexel {
    std::array<std::uint8_t, 3> colour{};  ///< sRGB.
    std::uint8_t alpha = 0;
    std::uint8_t first = 0;  ///< Times, of 255. They also run a little past the hair, so that they can be filtered.
    std::uint8_t last = 0;
    bool timed = false;
    bool solid = false;  ///< A hair passes over the texel's middle.
};

struct HairLayer {
    Texels<HairTexel> texels;
    std::size_t hairs = 0;
};

/// Sweeps each of a layer's hairs through its 16 poses. Once `stop` is asked for, the result is unfinished.
HairLayer sweep_layer(const Ground& ground, const SpriteRecipe& recipe, int layer, const std::stop_token& stop = {});

}  // namespace floof
