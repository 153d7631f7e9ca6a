#pragma once

#include <filesystem>
#include <string_view>

#include "import/draft/draft.h"

namespace floof {

/// Has Assimp read `content` in a format such as "fbx". Files that it links to are sought near `path`.
Draft read_with_assimp(const std::filesystem::path& path, std::string_view content, const char* format,
                       RenamedPictures renamed);

/// Puts the skins' bones back where they were bound. An FBX file's nodes hold whichever frame of its animation was
/// showing at export, often the middle of a stride.
void restore_bind_pose(Draft& draft);

}  // namespace floof
