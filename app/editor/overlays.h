#pragma once

#include <imgui.h>

#include <string_view>

#include "editor/editor.h"

namespace floof {

// What floats over the viewport.

/// Stacks the newest notices up from a point.
void draw_notices(Editor& editor, const ImVec2& foot, float room);

/// Says what is being opened, and for how long. True if the user has asked to give up.
bool draw_opening(const OpeningProgress& progress, const ImVec2& centre, ControlMap& controls);

}  // namespace floof
