#include "render/surface_source.h"

#include <algorithm>
#include <glm/common.hpp>
#include <numeric>

namespace floof {
namespace {

std::uint32_t pack_change(const glm::vec3& change) {
    const glm::ivec3 steps = glm::round(glm::clamp(change / 2.0F, -1.0F, 1.0F) * 511.0F);
    const glm::uvec3 bits = glm::uvec3(steps) & 1023U;
    return bits.x | bits.y << 10U | bits.z << 20U;
}

template <typename Visit>
void for_each_delta(const Mesh& mesh, const Surface& surface, const Visit& visit) {
    for (std::uint32_t morph = 0; morph < mesh.morphs.size(); ++morph) {
        const std::vector<MorphDelta>& all = mesh.morphs[morph].deltas;
        for (auto delta = std::ranges::lower_bound(all, surface.first_vertex, {}, &MorphDelta::vertex);
             delta != all.end() && delta->vertex < surface.first_vertex + surface.vertex_count; ++delta) {
            visit(delta->vertex - surface.first_vertex, morph, *delta);
        }
    }
}

std::vector<Vertex> own_vertices(std::span<const Vertex> all, const Surface& surface) {
    const std::span<const Vertex> own = all.subspan(surface.first_vertex, surface.vertex_count);
    return {own.begin(), own.end()};
}

}  // namespace

SurfaceSource::SurfaceSource(const Avatar& avatar, const Surface& surface, std::span<const Vertex> rest)
    : bound(own_vertices(avatar.mesh.vertices, surface)),
      resting(own_vertices(rest, surface)),
      first_delta(surface.vertex_count + 1),
      morph_sums(surface.vertex_count, glm::mat2x3(0)),
      ignores_vertex_colours(surface.appearance.ignores_vertex_colours) {
    for (const std::uint32_t index : std::span(avatar.mesh.indices).subspan(surface.first_index, surface.index_count)) {
        indices.push_back(index - surface.first_vertex);
    }
    for (Vertex& vertex : bound) {
        const auto own = std::span(avatar.mesh.influences).subspan(vertex.first_influence, vertex.influence_count);
        vertex.first_influence = own_influences.size();
        own_influences.insert(own_influences.end(), own.begin(), own.end());
    }
    for_each_delta(avatar.mesh, surface, [&](std::uint32_t vertex, std::uint32_t morph, const MorphDelta& delta) {
        ++first_delta[vertex + 1];
        const std::uint32_t signs = morph * 2654435761U >> 30U;
        morph_sums[vertex][0] += (signs & 1U) != 0 ? delta.position : -delta.position;
        morph_sums[vertex][1] += (signs & 2U) != 0 ? delta.position : -delta.position;
    });
    std::partial_sum(first_delta.begin(), first_delta.end(), first_delta.begin());
    if (surface.appearance.alpha_mode == AlphaMode::kBlend) {
        morph_shifts.resize(avatar.mesh.morphs.size());
        for_each_delta(avatar.mesh, surface, [&](std::uint32_t vertex, std::uint32_t morph, const MorphDelta& delta) {
            morph_shifts[morph].push_back({vertex, delta.position});
        });
    }
}

PoseData::PoseData(const Avatar& avatar, std::span<const SurfaceSource> sources) {
    std::size_t delta_count = 0;
    for (const SurfaceSource& source : sources) {
        starts.push_back({static_cast<int>(influences.size()), static_cast<int>(delta_count)});
        influences.insert(influences.end(), source.own_influences.begin(), source.own_influences.end());
        delta_count += source.first_delta.back();
    }
    deltas.resize(delta_count);
    for (std::size_t surface = 0; surface < sources.size(); ++surface) {
        std::vector<std::uint32_t> next = sources[surface].first_delta;
        for_each_delta(avatar.mesh, avatar.surfaces[surface],
                       [&](std::uint32_t vertex, std::uint32_t morph, const MorphDelta& delta) {
                           const glm::uvec4 changes(pack_change(delta.normal), pack_change(delta.fur_normal),
                                                    pack_change(delta.tangent), 0);
                           deltas[starts[surface].delta + next[vertex]++] = {delta.position, morph, changes};
                       });
    }
}

}  // namespace floof
