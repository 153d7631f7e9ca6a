#pragma once

#include <vector>

#include "avatar/avatar.h"
#include "import/gltf/gltf_file.h"
#include "import/import_progress.h"
#include "import/renamed_picture.h"

namespace floof {

/// The indices of the images that a texture offers, best first: its WebP, and then the one that every reader knows.
std::vector<JsonCursor> image_sources(const JsonCursor& texture);

/// Where Floof's export keeps the settings of a material that glTF has no place for. Mostly absent.
JsonCursor extra_appearance(const JsonCursor& material);

/// Gives the avatar a surface for each material, then one for primitives that have none, and the images that they use.
/// `stand_ins` is as for TextureLoader.
void read_gltf_materials(GltfFile& file, Avatar& avatar, std::vector<StandIn>* stand_ins,
                         const ImportProgress& progress);

}  // namespace floof
