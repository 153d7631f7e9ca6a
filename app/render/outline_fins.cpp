#include "render/outline_fins.h"

#include <algorithm>

#include "fur/fins.h"

namespace floof {
namespace {

constexpr float kHairsBetweenFins = 7.5F;
constexpr float kFewestFinsPerLength = 4;  // Or coarse fur would have lone fins, floating off the outline.
constexpr GLuint kRootsUnit = 14;          // As in shaders/common/fin.glsl.

/// A fin's vertices are left and right pairs, from root to tip.
std::vector<std::uint32_t> fin_indices(std::size_t fins) {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t fin = 0; fin < fins; ++fin) {
        for (std::uint32_t segment = 0; segment < kFinSegments; ++segment) {
            const std::uint32_t left = 2 * (fin * (kFinSegments + 1) + segment);
            indices.insert(indices.end(), {left, left + 1, left + 2, left + 2, left + 1, left + 3});
        }
    }
    return indices;
}

}  // namespace

OutlineFins::OutlineFins(const SurfaceGeometry& geometry, float density, std::uint32_t seed) : vertex_array_("fins") {
    const float wanted = std::min(kHairsBetweenFins / density, geometry.shape.rounded.length / kFewestFinsPerLength);
    const FinScatter scatter = scatter_fins(geometry.coat, wanted, seed);
    count_ = scatter.roots.size();
    spacing_ = scatter.spacing;
    roots_ = {gl::Buffer("fin roots", scatter.roots), GL_RGBA32UI};
    indices_ = {gl::Buffer("fin indices", fin_indices(count_)), GL_R32UI};
    list_ = DrawList(count_, 6 * kFinSegments);
    std::vector<glm::vec4> far_to_near(DrawList::kBuckets);
    for (std::size_t bucket = 0; bucket < far_to_near.size(); ++bucket) {
        far_to_near[bucket].z = static_cast<float>(bucket);
    }
    list_.set_draws(far_to_near);
    vertex_array_.set_indices(list_.gathered);
}

void OutlineFins::choose(const SurfaceGeometry& geometry, ShaderLibrary& shaders) const {
    geometry.bind_coat_buffers();
    roots_.bind_for_reading(kRootsUnit);
    list_.buckets.bind_for_writing(0);
    shaders.compute("fin_cull.comp").run(count_);
    list_.gather(indices_, shaders);
}

void OutlineFins::draw(const SurfaceGeometry& geometry, Features features, ShaderLibrary& shaders) const {
    geometry.bind_coat_buffers();
    roots_.bind_for_reading(kRootsUnit);
    shaders.graphics("fin.vert", "fin.frag", features).use();
    vertex_array_.bind();
    list_.draw(0, DrawList::kBuckets);
}

}  // namespace floof
