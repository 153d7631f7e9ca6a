#pragma once

#include "render/draw_list.h"
#include "render/shader_library.h"
#include "render/surface_geometry.h"

namespace floof {

/// One of several equal shares of a coat's layers, from the skin outward. Neighbouring surfaces take turns, band by
/// band, or the tips of one would be drawn before the roots of the other and leave a dark line between them.
struct LayerBand {
    int index = 0;
    int count = 1;

    /// The layer under the band's first, and its last.
    int under(int layers) const { return layers * index / count; }
    int last(int layers) const { return layers * (index + 1) / count; }
};

/// Fills the geometry's `views` from its posed vertices. Shells and fins need them.
void measure_view(const SurfaceGeometry& geometry, Features features, ShaderLibrary& shaders);

/// The reference method: each layer is one fully shaded draw of the whole surface.
void draw_shells_one_by_one(const SurfaceGeometry& geometry, int layers, LayerBand band, Features features,
                            ShaderLibrary& shaders);

/// The fast method: drops the triangles that cannot be seen, and draws the rest once for each run of layers that
/// can share their geometry. shaders/passes/shell.vert explains the runs.
class MergedShells {
public:
    explicit MergedShells(const SurfaceGeometry& geometry);

    void choose(const SurfaceGeometry& geometry, int layers, ShaderLibrary& shaders);
    void draw(int layers, LayerBand band, Features features, ShaderLibrary& shaders) const;

private:
    DrawList list_;
    gl::VertexArray vertex_array_;
};

}  // namespace floof
