#pragma once

#include <span>

#include "avatar/avatar.h"
#include "avatar/pose.h"
#include "avatar/surface_groom.h"
#include "material/material.h"

namespace floof {

/// About how many strands the materials would grow on the avatar. Throws Error if that is past the limit, or if a
/// surface has a map and no UVs to read it with.
std::size_t check_strands(const Avatar& avatar, const Pose& rest, std::span<const Material> materials,
                          const Grooms& grooms);

}  // namespace floof
