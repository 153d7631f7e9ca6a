#pragma once

#include <string>
#include <vector>

#include "avatar/mesh.h"
#include "import/gltf/primitive.h"

namespace floof {

/// A distinct name for each of a mesh's morph targets, wherever the exporter put them. Those with none are named
/// after the mesh, so that they do not merge with another mesh's.
std::vector<std::string> morph_names(const GltfFile& file, std::size_t mesh);

/// The morphs of one of a node's primitives. Assimp would hold a whole copy of the mesh for each.
std::vector<Morph> read_gltf_morphs(GltfFile& file, const JsonCursor& node, const Primitive& primitive);

}  // namespace floof
