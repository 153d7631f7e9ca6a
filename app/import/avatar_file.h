#pragma once

#include <filesystem>

#include "import/load_avatar.h"

namespace floof {

/// Reads an avatar.json, its model and its presets. Names that the model lacks are warnings, since a re-exported model
/// must still open.
LoadedAvatar load_avatar_file(const std::filesystem::path& file);

}  // namespace floof
