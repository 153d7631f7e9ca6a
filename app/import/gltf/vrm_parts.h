#pragma once

#include <span>

#include "avatar/avatar.h"
#include "core/error.h"
#include "import/gltf/gltf_file.h"

namespace floof {

/// What the readers of a VRM's sections share.
struct VrmSource {
    const GltfFile& file;
    std::span<const int> nodes;  ///< The skeleton's node for each of the file's.
    Avatar& avatar;

    int node_of(const JsonCursor& reference) const { return nodes[reference.index_into(file["nodes"])]; }

    /// A damaged entry is skipped, with a warning.
    template <typename Action>
    void or_warn(const Action& action) const {
        try {
            action();
        } catch (const Error& error) {
            avatar.warnings.emplace_back(error.what());
        }
    }
};

void read_vrm0_expressions(const VrmSource& source, const JsonCursor& master);
void read_vrm1_expressions(const VrmSource& source, const JsonCursor& expressions);

/// Both need the humanoid bones, which no spring may move.
void read_vrm0_springs(const VrmSource& source, const JsonCursor& animation);
void read_vrm1_springs(const VrmSource& source, const JsonCursor& extension);

}  // namespace floof
