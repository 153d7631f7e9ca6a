#pragma once

#include <span>

#include "editor/panels/panel.h"

namespace floof {

/// Draws one frame of the editor: its menu, its panels in their places, its notices, and any open dialog.
void draw_editor(Editor& editor, std::span<PlacedPanel> panels);

}  // namespace floof
