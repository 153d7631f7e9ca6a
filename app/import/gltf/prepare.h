#pragma once

#include <string>
#include <vector>

#include "import/gltf/primitive.h"

namespace floof {

/// A file's nodes, geometry and skins, checked and rewritten in the plain form that Assimp reads rightly: one buffer,
/// dense floats, RGBA colours, inverse bind matrices, a mesh for each node, and each node named by its index.
struct PreparedGltf {
    std::string glb;
    std::vector<std::vector<Primitive>> primitives;  ///< For each of the file's nodes.
};

PreparedGltf prepare_gltf(GltfFile& file);

}  // namespace floof
