#pragma once

#include <optional>

#include "fur/strands/growth.h"
#include "fur/strands/marschner.h"
#include "render/shader_library.h"

namespace floof {

/// One surface's guides and strands on the GPU, with room for the highest level of detail.
struct StrandBuffers {
    StrandBuffers(const StrandGrowth& growth, int segment_count);

    /// Binds them where shaders/common/strands.glsl and the passes read them.
    void bind() const;

    /// Fills `indices` and `command` from `keys`, far to near. shaders/common/strand_sort.glsl explains how.
    void sort(std::size_t drawn, ShaderLibrary& shaders) const;

    int segments;
    gl::TexelBuffer guides;
    gl::TexelBuffer strands;

    /// Written in each frame, in this order.
    gl::TexelBuffer swings;
    gl::TexelBuffer curves;
    gl::TexelBuffer points;
    gl::TexelBuffer looks;
    gl::TexelBuffer keys;
    gl::TexelBuffer bin_counts;
    gl::TexelBuffer bin_places;
    gl::TexelBuffer command;
    gl::TexelBuffer indices;

    gl::VertexArray vertex_array{"strands"};
};

/// MarschnerTables as textures.
class LobeTextures {
public:
    LobeTextures();

    /// Works the tables out again if the optics have changed.
    void update(const FibreOptics& optics);
    void bind() const;

private:
    std::optional<FibreOptics> optics_;
    gl::Texture longitudinal_;
    gl::Texture azimuthal_;
};

}  // namespace floof
