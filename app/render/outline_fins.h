#pragma once

#include "render/draw_list.h"
#include "render/shader_library.h"
#include "render/surface_geometry.h"

namespace floof {

/// A surface's fins. Both render methods draw them in the same way.
class OutlineFins {
public:
    /// `density` is the pattern's, in hairs a scene unit.
    OutlineFins(const SurfaceGeometry& geometry, float density, std::uint32_t seed);

    std::size_t count() const { return count_; }
    float spacing() const { return spacing_; }

    void choose(const SurfaceGeometry& geometry, ShaderLibrary& shaders) const;
    void draw(const SurfaceGeometry& geometry, Features features, ShaderLibrary& shaders) const;

private:
    std::size_t count_ = 0;
    float spacing_ = 0;
    gl::TexelBuffer roots_;
    gl::TexelBuffer indices_;
    DrawList list_;
    gl::VertexArray vertex_array_;
};

}  // namespace floof
