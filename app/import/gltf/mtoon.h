#pragma once

#include <functional>
#include <optional>

#include "avatar/surface.h"
#include "import/gltf/gltf_file.h"

namespace floof {

/// Takes a texture's index, and the object that says how it is mapped, which may be absent.
using ReadTexture = std::function<std::optional<TextureUse>(const JsonCursor& index, const JsonCursor& mapping)>;

/// The shade of the nth material, if it is an MToon of VRM 1.0 or 0.x.
std::optional<ToonShade> read_mtoon_shade(const GltfFile& file, std::size_t material, const ReadTexture& read_texture);

}  // namespace floof
