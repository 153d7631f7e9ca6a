#pragma once

#include "avatar/normals.h"

namespace floof {

/// Makes normals, fur normals and tangents follow each morph's change of shape. Where a morph already changes normals
/// or tangents on a surface, those are kept.
void complete_morph_directions(Avatar& avatar, const RestShape& rest, const Welding& welding);

}  // namespace floof
