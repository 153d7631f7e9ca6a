#pragma once

#include "avatar/surface_groom.h"
#include "fur/coat_mesh.h"
#include "fur/groom.h"
#include "material/shell_params.h"
#include "render/gpu_avatar.h"
#include "render/skin/refined_coat.h"
#include "render/skin/simplified_coat.h"
#include "render/skin/stretch_wedges.h"

namespace floof {

/// A surface's vertex colours and painted groom, under one preset's reading of them.
struct GroomReading {
    GroomReading(std::shared_ptr<const SurfaceSource> surface, const ShellParams& shell,
                 std::shared_ptr<const SurfaceGroom> groom);

    std::size_t bytes() const;

    std::shared_ptr<const SurfaceSource> source;
    std::shared_ptr<const SurfaceGroom> painted;  ///< May be null.
    std::vector<GroomVertex> vertices;
    bool tinted;       ///< The vertex colours are paint, and not all white.
    bool all_bare;     ///< They allow no fur anywhere.
    float bare_share;  ///< Of the surface's area.
};

/// What a SurfaceGeometry depends on. Numbers are rounded, so that dragging a slider seldom rebuilds it.
struct CoatShape {
    explicit CoatShape(const ShellParams& shell);
    bool operator==(const CoatShape&) const = default;

    ShellParams rounded;
};

/// One surface's triangles, cut into the charts that its hairs are spaced on. It is slow to make, and needs no GL.
struct SurfaceCharts {
    SurfaceCharts(const CoatShape& coat_shape, std::shared_ptr<const GroomReading> reading, float avatar_radius);

    /// Both UV sets of one of the coat's vertices, with the layout in the place of one.
    std::array<glm::vec2, 2> uv_sets(std::size_t vertex) const;

    std::shared_ptr<const SurfaceSource> source;  ///< The shape that the charts were cut on.
    CoatShape shape;
    std::shared_ptr<const GroomReading> groom;  ///< A later one may take its place, if fits() allows.
    CoatMesh coat;
    std::shared_ptr<const MaskLayout> layout;  ///< Stands in for one of the UV sets; mostly null.
    std::vector<glm::vec2> mask_uvs;           ///< Each vertex's place in that layout.
    std::vector<float> to_seams;               ///< From seam_distances(), by the source's vertices.
    /// A coat has at most one of these two.
    RefinedCoat refined;
    SimplifiedCoat simplified;
    StretchWedges stretch;
};

/// The bytes of one vertex in SurfaceGeometry's buffers.
inline constexpr std::size_t kBindVertexBytes = 5 * sizeof(glm::vec4);
inline constexpr std::size_t kFixedBytes = 2 * sizeof(glm::vec4);

/// The same on the GPU. The buffers' layouts are those of shaders/skin/pose.comp and shaders/common/coat.glsl.
/// Compute passes read the copies that JoinedSurfaces makes of them.
struct SurfaceGeometry : SurfaceCharts {
    explicit SurfaceGeometry(SurfaceCharts charts);

    /// Whether regroom() can take up this groom. It keeps the charts, so hairs stay rooted while they are brushed.
    bool fits(const CoatShape& coat_shape, const GroomReading& reading) const;
    /// The reading may be of another version of the surface, whose vertices are then the ones that are drawn.
    void regroom(const std::shared_ptr<const GroomReading>& reading);

    std::size_t vertex_count() const { return coat.vertices.size(); }
    /// With those of the refined coat.
    std::size_t all_vertex_count() const { return vertex_count() + refined.vertices.size(); }
    std::size_t triangle_count() const { return coat.indices.size() / 3; }
    /// Those of the refined coat, or of the simplified ones.
    const std::vector<std::uint32_t>& other_indices() const {
        return refined.indices.empty() ? simplified.indices : refined.indices;
    }
    /// None once a brush or a slider has changed the vertices, as they may then leave out the ones that matter.
    std::span<const SimplifiedCoat::Level> simpler_levels() const;
    std::size_t bytes() const { return bytes_; }

    bool can_stretch = false;
    gl::Buffer bind_vertices;
    gl::Buffer indices;
    gl::Buffer others;
    gl::Buffer blends;
    gl::Buffer fixed;
    gl::Buffer colour_reaches;
    gl::TexelBuffer tints;
    gl::TexelBuffer model_uvs;
    /// For each vertex, where its triangles start and end, and where its wedges do; then the lists of triangles.
    gl::Buffer neighbours;
    gl::Buffer wedges;

private:
    std::weak_ptr<const GroomReading> first_groom_;
    std::size_t bytes_ = 0;
};

}  // namespace floof
