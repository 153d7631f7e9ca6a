#include "render/shells.h"

#include <algorithm>

namespace floof {
namespace {

constexpr GLuint kMergeLevelAttribute = 10;
constexpr GLuint kLayerSpanAttribute = 11;

/// Every run of every level, as (the layer under it, its last layer, its level), from the skin outward.
std::vector<glm::vec4> layer_runs(int layers) {
    std::vector<glm::vec4> runs;
    for (int level = 0; (1 << level) < 2 * layers; ++level) {
        for (int under = 0; under < layers; under += 1 << level) {
            runs.emplace_back(under, std::min(under + (1 << level), layers), level, 0);
        }
    }
    std::ranges::stable_sort(runs, {}, [](const glm::vec4& run) { return run.x + run.y; });
    return runs;
}

}  // namespace

void draw_shells_one_by_one(const SurfaceGeometry& geometry, int layers, Features features, ShaderLibrary& shaders) {
    shaders.graphics("shell.vert", "shell.frag", features).use();
    geometry.vertex_array.bind();
    for (int layer = 1; layer <= layers; ++layer) {
        glVertexAttrib2f(kLayerSpanAttribute, static_cast<float>(layer - 1), static_cast<float>(layer));
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(geometry.coat.indices.size()), GL_UNSIGNED_INT, nullptr);
    }
}

MergedShells::MergedShells(const SurfaceGeometry& geometry)
    : list_(geometry.triangle_count(), 3),
      least_facing_("least facing", geometry.sources.size() * sizeof(float)),
      levels_("merge levels", geometry.vertex_count() * sizeof(glm::vec4)),
      vertex_array_(geometry.make_vertex_array(list_.gathered)) {
    vertex_array_.add_vec4s(kMergeLevelAttribute, 1, levels_);
    vertex_array_.add_vec4s(kLayerSpanAttribute, 1, list_.draws, /*per_instance=*/true);
}

void MergedShells::choose(const SurfaceGeometry& geometry, int layers, Features features, ShaderLibrary& shaders) {
    list_.set_draws(layer_runs(layers));
    constexpr float kSquarely = 1;
    glClearNamedBufferData(least_facing_.id(), GL_R32F, GL_RED, GL_FLOAT, &kSquarely);
    geometry.bind_coat_buffers();
    list_.buckets.bind_storage(3);
    geometry.points.bind_storage(4);
    least_facing_.bind_storage(5);
    levels_.bind_storage(6);

    shaders.compute("shell_facing.comp", features & kHasPattern).run(geometry.triangle_count());
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    shaders.compute("shell_levels.comp").run(geometry.vertex_count());
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    shaders.compute("shell_buckets.comp").run(geometry.triangle_count());
    list_.gather(shaders.compute("bucket.comp"), geometry.indices);
}

void MergedShells::draw(Features features, ShaderLibrary& shaders) const {
    shaders.graphics("shell.vert", "shell.frag", features | kIsMerged).use();
    vertex_array_.bind();
    list_.draw();
}

}  // namespace floof
