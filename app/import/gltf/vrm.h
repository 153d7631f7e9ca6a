#pragma once

#include <span>

#include "avatar/avatar.h"
#include "import/gltf/gltf_file.h"

namespace floof {

/// Fills the rig from the VRM 0.x or 1.0 extension, if there is one, and turns a 0.x model to face +Z.
/// `nodes` has the skeleton's node for each of the file's. A damaged section is skipped, with a warning.
void read_vrm(const GltfFile& file, std::span<const int> nodes, Avatar& avatar);

}  // namespace floof
