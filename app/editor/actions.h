#pragma once

#include <string>

#include "editor/editor.h"

namespace floof {

// What the user can ask for from a menu, a shortcut or a button. Those that would drop unsaved fur ask first.

void open_avatar(Editor& editor, const std::string& source);
void browse_for_avatar(Editor& editor);

/// Gives the selected surface a preset, by name or file; an empty one makes it bare.
void use_preset(Editor& editor, const std::string& preset);
void browse_for_preset(Editor& editor);
void apply_preset_to_all(Editor& editor);

/// Saves the fur of every surface that has changed.
void save_presets(Editor& editor);
void save_preset_as(Editor& editor);

void frame_view(Editor& editor, Framing framing);

void quit(Editor& editor);

}  // namespace floof
