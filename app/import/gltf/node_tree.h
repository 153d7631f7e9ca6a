#pragma once

#include <vector>

#include "import/gltf/gltf_file.h"

namespace floof {

/// A glTF file's nodes, known to form trees of modest depth.
struct NodeTree {
    explicit NodeTree(const GltfFile& file);

    std::vector<std::size_t> roots;
    std::vector<std::vector<std::size_t>> children;
    std::vector<bool> shown;  ///< In the file's default scene.
};

}  // namespace floof
