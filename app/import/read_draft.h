#pragma once

#include <filesystem>
#include <string_view>

#include "import/draft/draft.h"

namespace floof {

bool is_gltf(const std::filesystem::path& path, std::string_view content);

/// The part of an import that a damaged file can crash: see read_draft_in_isolation().
Draft read_draft(const std::filesystem::path& path, std::string_view content, RenamedPictures renamed);

}  // namespace floof
