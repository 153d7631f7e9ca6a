#pragma once

#include "avatar/avatar.h"
#include "avatar/surface_groom.h"

namespace floof {

/// The comb and the bare parts that a bake finds in a drawing by itself, as a groom that the brushes can carry on from.
SurfaceGroom groom_drawing(const Avatar& avatar);

}  // namespace floof
