#include "render/shells.h"

#include <algorithm>

namespace floof {
namespace {

constexpr GLuint kLayerSpanAttribute = 12;

float middle_of(const glm::vec4& run) {
    return (run.x + run.y) / 2;
}

/// Every run of every level, as (the layer under it, its last layer, its level), from the skin outward.
std::vector<glm::vec4> layer_runs(int layers) {
    std::vector<glm::vec4> runs;
    for (int level = 0; (1 << level) < 2 * layers; ++level) {
        for (int under = 0; under < layers; under += 1 << level) {
            runs.emplace_back(under, std::min(under + (1 << level), layers), level, 0);
        }
    }
    std::ranges::stable_sort(runs, {}, middle_of);
    return runs;
}

}  // namespace

void measure_view(const SurfaceGeometry& geometry, Features features, ShaderLibrary& shaders) {
    geometry.bind_coat_buffers();
    geometry.triangle_facing.bind_for_writing(0);
    shaders.compute("triangle_facing.comp").run(geometry.triangle_count());
    geometry.views.bind_for_writing(0);
    shaders.compute("vertex_view.comp", features & (kHasPattern | kIsVertexLit)).run(geometry.vertex_count());
}

void draw_shells_one_by_one(const SurfaceGeometry& geometry, int layers, LayerBand band, Features features,
                            ShaderLibrary& shaders) {
    shaders.graphics("shell.vert", "shell.frag", features).use();
    geometry.vertex_array.bind();
    for (int layer = band.under(layers) + 1; layer <= band.last(layers); ++layer) {
        glVertexAttrib2f(kLayerSpanAttribute, static_cast<float>(layer - 1), static_cast<float>(layer));
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(geometry.coat.indices.size()), GL_UNSIGNED_INT, nullptr);
    }
}

MergedShells::MergedShells(const SurfaceGeometry& geometry)
    : list_(geometry.triangle_count(), 3), vertex_array_(geometry.make_vertex_array(list_.gathered)) {
    vertex_array_.add_vec4s(kLayerSpanAttribute, 1, list_.draws, /*per_instance=*/true);
}

void MergedShells::choose(const SurfaceGeometry& geometry, int layers, ShaderLibrary& shaders) {
    list_.set_draws(layer_runs(layers));
    geometry.bind_coat_buffers();
    list_.buckets.bind_for_writing(0);
    shaders.compute("shell_cull.comp").run(geometry.triangle_count());
    list_.gather(geometry.indices, shaders);
}

void MergedShells::draw(int layers, LayerBand band, Features features, ShaderLibrary& shaders) const {
    shaders.graphics("shell.vert", "shell.frag", features | kIsMerged).use();
    vertex_array_.bind();
    const auto runs_under = [&](int layer) -> std::size_t {
        const std::vector<glm::vec4>& runs = list_.current_draws();
        return std::ranges::lower_bound(runs, static_cast<float>(layer), {}, middle_of) - runs.begin();
    };
    const std::size_t first = runs_under(band.under(layers));
    list_.draw(first, runs_under(band.last(layers)) - first);
}

}  // namespace floof
