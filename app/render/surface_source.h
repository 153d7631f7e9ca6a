#pragma once

#include <span>
#include <vector>

#include "avatar/avatar.h"
#include "gl/objects.h"

namespace floof {

/// What a surface takes from its avatar, and no material changes. Indices count from its own first vertex.
struct SurfaceSource {
    /// `rest` is the whole mesh, posed at rest.
    SurfaceSource(const Avatar& avatar, const Surface& surface, std::span<const Vertex> rest);

    std::vector<Vertex> bound;    ///< In bind space, with their ranges of `influences`.
    std::vector<Vertex> resting;  ///< In the scene.
    std::vector<std::uint32_t> indices;
    std::vector<Influence> own_influences;

    /// Vertex i's morph deltas run from first_delta[i] up to first_delta[i + 1].
    std::vector<std::uint32_t> first_delta;

    /// Laid out as in shaders/passes/pose.comp.
    gl::TexelBuffer influences;
    gl::TexelBuffer morph_deltas;
};

}  // namespace floof
