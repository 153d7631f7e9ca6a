#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/json_file.h"

namespace floof {

/// A file as it was when it was read, so that a save needs nothing that may since have moved or changed.
struct ModelFile {
    std::filesystem::path path;  ///< Absolute.
    std::string link;            ///< How the model names it; empty for the model itself.
    std::shared_ptr<const std::string> bytes;
};

/// The model, then the buffers, textures and material libraries that it links to.
using ModelFiles = std::vector<ModelFile>;

/// What an avatar was opened from.
struct AvatarSource {
    ModelFiles model;
    std::filesystem::path file;            ///< Its avatar.json; empty for a bare model.
    std::shared_ptr<const Json> document;  ///< That file's content, so that a save keeps all its keys. Never null.

    /// Where to read a file that avatar.json names.
    std::filesystem::path locate(std::string name) const;
};

}  // namespace floof
