#pragma once

#include <string>

#include "fur/grooming/skin.h"

namespace floof {

/// Why a mask cannot be painted in a surface's own UVs.
enum class UvFault { kNone, kMissing, kTiled, kOverlapping, kCramped };

UvFault find_uv_fault(const Skin& skin, std::size_t surface, int uv_set = 0);

/// What Floof does about the surface's UVs, as a sentence for the user; empty if they are sound.
std::string uv_note(const Skin& skin, std::size_t surface);

/// Gives a groom a plain mask. It lies in the model's UVs if they are sound, and else in a layout that is made for it.
void add_mask(const Skin& skin, std::size_t surface, SurfaceGroom& groom);

/// The UV set that a generated layout takes the place of: one that the surface's colour does not use.
int spare_uv_set(const Surface& surface);

}  // namespace floof
