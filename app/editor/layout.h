#pragma once

#include <span>

#include "editor/panels/panel.h"

namespace floof {

/// Starts a frame, whether or not it will be drawn.
void update_panels(Editor& editor, std::span<PlacedPanel> panels);

/// Draws one frame of the editor: its menu, its panels in their places, its notices, and any open dialog.
void draw_editor(Editor& editor, std::span<PlacedPanel> panels);

}  // namespace floof
