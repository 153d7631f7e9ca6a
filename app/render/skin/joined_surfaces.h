#pragma once

#include <memory>
#include <span>
#include <vector>

#include "render/shader_library.h"
#include "render/skin/surface_geometry.h"

namespace floof {

/// For the barrier after a pass that writes the posed vertices.
inline constexpr GLbitfield kPosedUses =
    GL_TEXTURE_FETCH_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;

/// Where one surface starts in each of the joined buffers, in their items.
struct SurfacePlace {
    int first_vertex = 0;
    int first_index = 0;  ///< Its other_indices() follow the coat's own.
    int first_neighbour = 0;
    int first_wedge = 0;
};

/// Laid out as SURFACE_MEMBERS in shaders/common/surface.glsl.
struct alignas(16) SurfaceUniforms {
    SurfacePlace place;
    int first_influence;
    int first_delta;
    int first_joint;
    int first_shell_index;
    int first_fin;
    int first_triangle_key;
    int first_fin_key;
    float layers;
    float coarseness;
    float fins_on;
    float fin_spacing;
    float has_pattern;
    float is_coarse;
    float mask_reach;
    float bare_dye;
    float is_toon;
    float is_unlit;
    float shade_shift;
    float shade_softness;
    float received_shadow;
    float gi_equalisation;
};

/// The geometry and the uniforms of all of a model's surfaces, each kind in one buffer, so that one dispatch of a
/// compute pass serves them all.
class JoinedSurfaces {
public:
    explicit JoinedSurfaces(std::size_t surfaces);

    /// Takes note of what a surface now has. update() copies it.
    void set_geometry(std::size_t surface, std::shared_ptr<const SurfaceGeometry> geometry);

    /// Once a frame, before any other use.
    void update();

    const SurfacePlace& place(std::size_t surface) const { return members_[surface].place; }
    std::size_t vertex_count() const { return end_.first_vertex; }
    /// It rises whenever any place or geometry has changed.
    std::size_t layout() const { return layout_; }

    void set_uniforms(std::size_t surface, const SurfaceUniforms& uniforms, const ShellUniforms& shell);
    void upload_uniforms() const { records_buffer_.write(records_); }

    /// Binds what shaders/common/coat_buffers.glsl reads of them, for all surfaces.
    void bind_buffers() const;
    /// The same, with what only compute passes read.
    void bind_for_compute() const;
    /// For the draws of one surface.
    void bind_uniforms(std::size_t surface) const;

    /// Gives an array the per-vertex attributes of shaders/common/vertex_inputs.glsl.
    void attach(std::size_t surface, const gl::VertexArray& array) const;

    gl::GrowingBuffer bind_vertices{"all bind vertices", GL_RGBA32UI};
    gl::GrowingBuffer wedges{"all wedges", GL_RGBA32UI};

    /// Written in each frame.
    gl::GrowingBuffer posed{"posed vertices", GL_RGBA32F};
    gl::GrowingBuffer triangle_facing{"triangle facing", GL_RGBA32F};
    gl::GrowingBuffer views{"vertex views", GL_RGBA32F};
    gl::GrowingBuffer lights{"vertex lights", GL_RGBA32F};

private:
    struct Member {
        std::shared_ptr<const SurfaceGeometry> geometry;
        std::shared_ptr<const GroomReading> copied_groom;
        SurfacePlace place;
    };

    /// Draws read the two parts as uniform blocks, and compute passes read the same bytes as texels.
    struct Record {
        alignas(gl::Buffer::kBlockAlignment) SurfaceUniforms surface;
        alignas(gl::Buffer::kBlockAlignment) ShellUniforms shell;
    };

    void lay_out();

    std::vector<Member> members_;
    SurfacePlace end_;
    bool needs_layout_ = false;
    std::size_t layout_ = 0;
    std::vector<Record> records_;
    gl::TexelBuffer records_buffer_;
    gl::GrowingBuffer indices_{"all indices", GL_R32UI};
    gl::GrowingBuffer fixed_{"all fixed vertex data", GL_RGBA32F};
    gl::GrowingBuffer neighbours_{"all neighbours", GL_R32UI};
};

}  // namespace floof
