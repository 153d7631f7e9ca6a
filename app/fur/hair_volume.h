#pragma once

#include <cstdint>
#include <vector>

#include "core/image.h"
#include "fur/hairs.h"

namespace floof {

inline constexpr int kVolumeSlices = 24;
inline constexpr int kTexelsPerHair = 4;
inline constexpr int kVolumeSide = kTileHairs * kTexelsPerHair;

/// The extinction that the byte 255 stands for, as optical depth per distance between hairs.
inline constexpr float kMostExtinction = 4;

/// A level cut through the tile of hairs, with its mip levels, largest first.
/// R is the tufted hairs' extinction and G their tone; B and A are the same for the smooth form.
using VolumeSlice = std::vector<Image>;

/// Both forms of one style.
struct HairTile {
    explicit HairTile(const HairStyle& style)
        : tufted(grow_hairs(style, HairForm::kTufted)), smooth(grow_hairs(style, HairForm::kSmooth)) {}

    std::vector<Hair> tufted;
    std::vector<Hair> smooth;
};

/// Slice 0 is at the skin. Each mip level lets as much light through sideways as the one before it,
/// so a coat is no thicker and no thinner from afar.
VolumeSlice bake_slice(const HairTile& tile, int slice);

/// A few rows of the tile from the side, for fins, with the skin in the first row. It tiles sideways.
/// R is the tufted hairs' coverage and G their tone; B and A are the same for the smooth form.
Image bake_side_view(const HairTile& tile);

}  // namespace floof
