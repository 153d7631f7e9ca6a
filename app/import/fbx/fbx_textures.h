#pragma once

#include <filesystem>

#include "import/fbx/fbx_file.h"
#include "import/renamed_picture.h"

namespace floof {

/// Where one property of a material has several textures, chooses the first, unless that is a shading ramp or is
/// missing and another will do. Assimp takes the last, which in a model converted from MMD is the toon ramp.
void choose_fbx_textures(FbxFile& fbx, const std::filesystem::path& model, RenamedPictures renamed);

}  // namespace floof
