#pragma once

#include "avatar/surface_groom.h"
#include "fur/coat_mesh.h"
#include "material/shell_params.h"
#include "render/surface_source.h"

namespace floof {

/// Texture units from here on hold buffers; the ones before hold pictures.
inline constexpr GLuint kFirstCoatUnit = 6;

/// What a SurfaceGeometry depends on. Numbers are rounded, so that dragging a slider seldom rebuilds it.
struct CoatShape {
    explicit CoatShape(const ShellParams& shell);
    bool operator==(const CoatShape&) const = default;

    ShellParams rounded;
};

/// One surface's vertices and triangles on the GPU. The buffers' layouts are those of shaders/passes/pose.comp and
/// shaders/common/coat.glsl.
struct SurfaceGeometry {
    SurfaceGeometry(const SurfaceSource& source, const CoatShape& coat_shape, const SurfaceGroom* painted = nullptr);

    /// Takes up another groom, and keeps the charts. False, with nothing done, if it needs a new geometry.
    bool regroom(const SurfaceSource& source, const SurfaceGroom* painted);

    std::size_t vertex_count() const { return coat.vertices.size(); }
    std::size_t triangle_count() const { return coat.indices.size() / 3; }

    /// Binds what shaders/common/coat_buffers.glsl reads.
    void bind_coat_buffers() const;

    /// An array with the per-vertex attributes of shaders/common/vertex_inputs.glsl.
    gl::VertexArray make_vertex_array(const gl::Buffer& index_buffer) const;

    CoatShape shape;
    CoatMesh coat;
    std::shared_ptr<const MaskLayout> layout;  ///< Stands in for one of the UV sets; mostly null.
    bool tinted = false;                       ///< The vertex colours are paint, and not all white.
    bool painted_bare = false;                 ///< The vertex colours allow no fur anywhere.
    float bare_share = 0;                      ///< Of its area, by the vertex colours.

    gl::TexelBuffer bind_vertices;
    gl::TexelBuffer indices;
    gl::TexelBuffer fixed;
    gl::TexelBuffer tints;
    gl::TexelBuffer neighbours;  ///< For each vertex, where its list of triangles starts and ends; then those lists.

    /// Written in each frame.
    gl::TexelBuffer posed;
    gl::TexelBuffer triangle_facing;
    gl::TexelBuffer views;
    gl::TexelBuffer lights;

    gl::VertexArray vertex_array;
};

}  // namespace floof
