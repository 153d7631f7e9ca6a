#pragma once

#include "fur/grooming/saved_groom.h"

namespace floof {

/// Points closer than this share of the avatar's size are at one place.
inline constexpr float kSamePlace = 1e-5F;

/// Grooms a surface from the nearest points of some saved ones, and adds those that it drew on to `used`.
/// Null if most of the surface is out of `reach`, which is a share of the avatar's size.
std::shared_ptr<const SurfaceGroom> attach_by_position(const Skin& skin, std::size_t surface,
                                                       std::vector<const SavedSurface*> saved, float reach,
                                                       std::vector<const SavedSurface*>& used);

}  // namespace floof
