#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "avatar/avatar.h"
#include "material/material.h"

namespace floof {

struct LoadedAvatar {
    /// With avatar.json's shape mappings and springs in its rig, and that file's warnings among its own.
    Avatar avatar;
    std::vector<Material> materials;  ///< One for each surface. A bare surface's has no `shell`.
    std::filesystem::path model_file;
    std::filesystem::path avatar_file;  ///< The avatar.json; empty for a bare model file.
};

/// Takes a model file, an avatar folder, its avatar.json, or a bundled avatar's name.
/// A bare model file gets the `default` preset, except on surfaces named as eyes or as the inside of the mouth.
LoadedAvatar load_avatar(std::string_view spec);

/// The names of the bundled avatars, sorted.
std::vector<std::string> bundled_avatars();

/// Sets one surface's preset in an avatar.json, and keeps all else in the file. An empty `preset` makes it bare.
/// A bundled preset is written by name, any other by its path from the avatar's folder. On Error the old file is whole.
void save_surface_preset(const std::filesystem::path& avatar_file, std::string_view surface,
                         const std::filesystem::path& preset);

}  // namespace floof
