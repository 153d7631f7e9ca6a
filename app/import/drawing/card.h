#pragma once

#include "avatar/avatar.h"
#include "avatar/drawing.h"

namespace floof {

/// Gives an avatar that has a drawing's images the card that shows them: its grid, bones, morphs and expressions.
/// Also fills in the drawing's `grid` and `head`.
void build_card(Drawing& drawing, Avatar& avatar);

}  // namespace floof
