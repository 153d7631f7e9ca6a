#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/json_file.h"
#include "import/model_files.h"

namespace floof {

struct UnpackedArchive;

/// What an avatar was opened from.
struct AvatarSource {
    ModelFiles model;
    std::filesystem::path file;            ///< Its avatar.json; empty for a bare model.
    std::shared_ptr<const Json> document;  ///< That file's content, so that a save keeps all its keys. Never null.
    bool is_export = false;                ///< It is a bare model that Floof exported.

    std::shared_ptr<const UnpackedArchive> archive;  ///< What the files above were unpacked from, if anything.
    /// The archive's other avatars, and the Unity prefabs that give the model another look. load_avatar() takes each.
    std::vector<std::filesystem::path> other_versions;
    std::vector<std::string>
        unread_textures;  ///< Surfaces whose picture avatar.json names, but that could not be used.

    /// Where to read a file that avatar.json names. Throws Error unless can_locate().
    std::filesystem::path locate(std::string name) const;

    /// False for a file on another computer.
    bool can_locate(std::string_view name) const;
};

}  // namespace floof
