#pragma once

#include "avatar/avatar.h"

namespace floof {

/// Makes what model files leave out: every fur normal; each normal and tangent that is zero; and, for each morph, the
/// changes of normal, fur normal and tangent, unless it has its own on that surface.
/// Vertices that mirrored UV islands share are split, so the surfaces' vertex ranges can grow.
void complete_mesh(Avatar& avatar);

}  // namespace floof
