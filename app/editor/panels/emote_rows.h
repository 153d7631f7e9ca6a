#pragma once

#include "avatar/character.h"
#include "editor/editor.h"

namespace floof {

/// The controls of one expression, but for its name and key.
void emote_rows(Editor& editor, Emote& emote, const Character& character);

}  // namespace floof
