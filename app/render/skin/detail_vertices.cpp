#include "render/skin/detail_vertices.h"

#include <glm/glm.hpp>

#include "render/skin/surface_geometry.h"

namespace floof {
namespace {

/// The scene's length for one unit of some other measure of the surface, on average.
template <typename Place>
float scene_units_in(const SurfaceCharts& charts, const Place& place) {
    double in_scene = 0;
    double in_other = 0;
    for (std::size_t first = 0; first < charts.coat.indices.size(); first += 3) {
        const std::uint32_t from = charts.coat.indices[first];
        const std::uint32_t to = charts.coat.indices[first + 1];
        in_scene += glm::distance(charts.source->resting[charts.coat.vertices[from].source].position,
                                  charts.source->resting[charts.coat.vertices[to].source].position);
        in_other += glm::distance(place(from), place(to));
    }
    return in_other > 0 ? static_cast<float>(in_scene / in_other) : 0;
}

/// Each joint counts as a point of its own, so that a change in any weight moves the result.
glm::vec3 mix_of_joints(std::span<const Influence> influences) {
    glm::vec3 sum(0);
    for (const Influence& influence : influences) {
        sum += influence.weight *
               glm::fract(static_cast<float>(influence.joint) * glm::vec3(0.8191725F, 0.6710436F, 0.5497005F));
    }
    return sum;
}

template <std::size_t kCount, typename... Vectors>
void fill_with(std::array<float, kCount>& values, const Vectors&... vectors) {
    static_assert((Vectors::length() + ...) == kCount);
    auto next = values.begin();
    ((next = std::copy_n(&vectors.x, Vectors::length(), next)), ...);
}

}  // namespace

std::vector<DetailVertex> detail_vertices(const SurfaceCharts& charts, float avatar_radius) {
    constexpr float kJointReach = 0.03F;  // How far two joints usually move apart, as a share of the radius.
    const SurfaceSource& source = *charts.source;
    const CoatMesh& coat = charts.coat;
    const float bind_scale =
        scene_units_in(charts, [&](std::uint32_t at) { return source.bound[coat.vertices[at].source].position; });
    const std::array uv_scales = {
        scene_units_in(charts, [&](std::uint32_t at) { return source.bound[coat.vertices[at].source].uv[0]; }),
        scene_units_in(charts, [&](std::uint32_t at) { return charts.uv_sets(at)[1]; })};
    std::vector<DetailVertex> vertices;
    for (std::size_t at = 0; at < coat.vertices.size(); ++at) {
        const CoatVertex& own = coat.vertices[at];
        const Vertex& bound = source.bound[own.source];
        const Vertex& resting = source.resting[own.source];
        const GroomVertex& groom = charts.groom->vertices[own.source];
        const glm::mat2x3& morphs = source.morph_sums[own.source];
        DetailVertex& vertex = vertices.emplace_back(DetailVertex{own.chart, resting.position});
        // Hair hides more than skin does, so the middle of the coat may stray twice as far.
        fill_with(
            vertex.lengths, resting.position, 0.5F * own.middle, uv_scales[0] * bound.uv[0],
            uv_scales[1] * charts.uv_sets(at)[1], 0.5F * bind_scale * morphs[0], 0.5F * bind_scale * morphs[1],
            kJointReach * avatar_radius *
                mix_of_joints(std::span(source.own_influences).subspan(bound.first_influence, bound.influence_count)));
        fill_with(vertex.shades, resting.fur_normal, 2.0F * groom.tint, glm::vec3(0.5F * groom.comb, groom.length));
        vertex.is_locked = own.border != Border::kNone || groom.length < 0.05F;
    }
    return vertices;
}

}  // namespace floof
