#pragma once

#include "render/draw_list.h"
#include "render/shader_library.h"
#include "render/surface_geometry.h"

namespace floof {

/// Fills the geometry's `views` from its posed vertices. Shells and fins need them.
void measure_view(const SurfaceGeometry& geometry, ShaderLibrary& shaders);

/// The reference method: each layer is one fully shaded draw of the whole surface.
void draw_shells_one_by_one(const SurfaceGeometry& geometry, int layers, Features features, ShaderLibrary& shaders);

/// The fast method: drops the triangles that cannot be seen, and draws the rest once for each run of layers that
/// can share their geometry. shaders/passes/shell.vert explains the runs.
class MergedShells {
public:
    explicit MergedShells(const SurfaceGeometry& geometry);

    void choose(const SurfaceGeometry& geometry, int layers, ShaderLibrary& shaders);
    void draw(Features features, ShaderLibrary& shaders) const;

private:
    DrawList list_;
    gl::VertexArray vertex_array_;
};

}  // namespace floof
