#pragma once

#include <glm/mat2x3.hpp>
#include <span>
#include <vector>

#include "avatar/avatar.h"
#include "gl/objects.h"

namespace floof {

struct VertexShift {
    std::uint32_t vertex;
    glm::vec3 by;
};

/// One surface's part of its avatar's mesh. Indices count from its own first vertex. It holds nothing of GL's, so jobs
/// may keep it.
struct SurfaceSource {
    /// `rest` is the whole mesh, posed at rest.
    SurfaceSource(const Avatar& avatar, const Surface& surface, std::span<const Vertex> rest);

    std::vector<Vertex> bound;    ///< In bind space, with their ranges of `own_influences`.
    std::vector<Vertex> resting;  ///< In the scene.
    std::vector<std::uint32_t> indices;
    std::vector<Influence> own_influences;

    /// Vertex i's morph deltas run from first_delta[i] up to first_delta[i + 1].
    std::vector<std::uint32_t> first_delta;
    /// For each vertex, two sums of all its morphs' moves, each with its own pattern of signs. Where a mesh follows
    /// both well, it follows each morph.
    std::vector<glm::mat2x3> morph_sums;
    /// By morph, in bind space. Only a blended surface has them, for sorting its triangles.
    std::vector<std::vector<VertexShift>> morph_shifts;

    bool ignores_vertex_colours;
};

/// Laid out as in shaders/skin/pose.comp.
struct GpuDelta {
    glm::vec3 position;
    std::uint32_t morph;
    glm::uvec4 normal_fur_normal_tangent;
};

/// What poses the surfaces, one after another. Morph deltas are grouped by vertex, so that one thread can apply all of
/// a vertex's own.
struct PoseData {
    PoseData() = default;
    PoseData(const Avatar& avatar, std::span<const SurfaceSource> sources);

    struct Start {
        int influence;
        int delta;
    };

    std::vector<Start> starts;  ///< By surface.
    std::vector<Influence> influences;
    std::vector<GpuDelta> deltas;
};

/// The same on the GPU.
struct PoseBuffers {
    explicit PoseBuffers(const PoseData& data)
        : starts(data.starts),
          influences(gl::Buffer("influences", data.influences), GL_RG32UI),
          morph_deltas(gl::Buffer("morph deltas", data.deltas), GL_RGBA32UI) {}

    std::vector<PoseData::Start> starts;
    gl::TexelBuffer influences;
    gl::TexelBuffer morph_deltas;
};

}  // namespace floof
