#pragma once

#include <array>

#include "core/image.h"

namespace floof {

/// For each alpha, how much of the surface is there.
using AlphaTable = std::array<std::uint8_t, 256>;

/// An sRGB picture at half its size, averaged in linear light. With `presence`, that takes the place of the alpha, and
/// weighs the colours.
Image next_mip_level(const Image& picture, const AlphaTable* presence = nullptr);

}  // namespace floof
