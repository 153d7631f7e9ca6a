#pragma once

#include "editor/editor.h"
#include "editor/groom/tools.h"

namespace floof {

// The parts of the Groom panel that set up a tool.

void draw_tools(Editor& editor, GroomKit& kit);

/// A tool must be chosen.
void draw_tool_settings(Editor& editor, GroomKit& kit);

void draw_view_settings(Editor& editor, GroomKit& kit);
void take_tool_keys(GroomKit& kit);

}  // namespace floof
