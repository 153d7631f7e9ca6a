#pragma once

#include <filesystem>

#include "import/draft/draft.h"

struct aiScene;

namespace floof {

/// Adds a surface for each of an FBX or OBJ scene's materials, and the images that they use. The draft's links become
/// the files that the materials name, whether or not Floof draws them.
void read_assimp_materials(const aiScene& scene, const std::filesystem::path& model, RenamedPictures renamed,
                           Draft& draft);

}  // namespace floof
