#pragma once

#include <span>
#include <vector>

#include "avatar/avatar.h"
#include "fur/coat_mesh.h"
#include "fur/groom.h"
#include "gl/objects.h"

namespace floof {

/// One surface's vertices and triangles on the GPU, whatever its material. The buffers' layouts are those of
/// shaders/passes/pose.comp and shaders/common/coat.glsl.
struct SurfaceGeometry {
    /// `rest` is the whole mesh, posed at rest.
    SurfaceGeometry(const Avatar& avatar, const Surface& surface, std::span<const Vertex> rest);

    std::size_t vertex_count() const { return coat.vertices.size(); }
    std::size_t triangle_count() const { return coat.indices.size() / 3; }

    /// Takes one entry for each of `sources`.
    void set_groom(std::span<const GroomVertex> groomed) const;

    /// Binds what shaders/common/coat_buffers.glsl reads.
    void bind_coat_buffers() const;

    /// An array with the attributes of shaders/common/vertex_inputs.glsl, up to the light.
    gl::VertexArray make_vertex_array(const gl::Buffer& index_buffer) const;

    std::vector<Vertex> sources;  ///< The surface's vertices, in bind space.
    CoatMesh coat;

    gl::Buffer bind_vertices;
    gl::Buffer influences;
    gl::Buffer morph_deltas;
    gl::Buffer indices;
    gl::Buffer points;
    gl::Buffer fixed;
    gl::Buffer groom;
    gl::Buffer tints;
    gl::Buffer posed;
    gl::Buffer lights;
    gl::VertexArray vertex_array;
};

}  // namespace floof
