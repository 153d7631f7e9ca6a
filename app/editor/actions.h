#pragma once

#include <filesystem>
#include <string>

#include "editor/editor.h"
#include "editor/saving.h"

namespace floof {

// What the user can ask for from a menu, a shortcut or a button. Those that would drop unsaved work ask first.

void open_avatar(Editor& editor, const std::string& source);
void browse_for_avatar(Editor& editor);

/// Opens the avatar again as it was last saved.
void revert(Editor& editor);

/// Gives the selected surface a preset, by name or file; an empty one makes it bare.
void use_preset(Editor& editor, const std::string& preset);
void browse_for_preset(Editor& editor);
void apply_preset_to_all(Editor& editor);

/// Does what suits a file that was dropped on the window or picked from the recent ones.
void open_file(Editor& editor, const std::filesystem::path& file);

/// Saves the preset of every surface whose fur has changed, and not the avatar.
void save_presets(Editor& editor);

void frame_view(Editor& editor, Framing framing);

void quit(Editor& editor);

}  // namespace floof
