#pragma once

#include "avatar/avatar.h"
#include "import/gltf/gltf_file.h"
#include "import/import_progress.h"

namespace floof {

/// Gives the avatar a surface for each material, then one for primitives that have none, and the images that they use.
void read_gltf_materials(GltfFile& file, Avatar& avatar, const ImportProgress& progress);

}  // namespace floof
