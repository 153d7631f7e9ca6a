#pragma once

#include <filesystem>
#include <string_view>

#include "import/draft/draft.h"

namespace floof {

/// Reads a binary or a text FBX file. Assimp, which does most of it, can crash on a damaged one.
Draft read_fbx(const std::filesystem::path& path, std::string_view content,
               RenamedPictures renamed = RenamedPictures::kSought);

}  // namespace floof
