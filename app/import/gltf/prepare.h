#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "import/gltf/gltf_file.h"

namespace floof {

struct PreparedPrimitive {
    JsonCursor source;
    std::vector<std::uint32_t> rows;  ///< For each vertex that Assimp gets, its row in the file's accessors.
};

/// A file's nodes, geometry and skins, checked and rewritten in the plain form that Assimp reads rightly: one buffer,
/// dense floats, RGBA colours, inverse bind matrices, a mesh for each node, and each node named by its index.
struct PreparedGltf {
    std::string glb;
    std::vector<std::vector<PreparedPrimitive>> primitives;  ///< For each of the file's nodes.
};

PreparedGltf prepare_gltf(GltfFile& file);

}  // namespace floof
