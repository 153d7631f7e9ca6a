#pragma once

#include "editor/editor.h"

namespace floof {

/// Draws the menu bar, and runs the action of any shortcut that was pressed.
void draw_menu(Editor& editor);

}  // namespace floof
