#include "render/surface_geometry.h"

#include <algorithm>
#include <glm/common.hpp>
#include <numeric>

namespace floof {
namespace {

struct GpuVertex {
    glm::vec3 position;
    std::uint32_t first_influence;
    glm::vec3 normal;
    std::uint32_t influence_count;
    glm::vec3 fur_normal;
    std::uint32_t first_delta;
    glm::vec3 tangent;
    std::uint32_t delta_count;
};

struct GpuDelta {
    glm::vec3 position;
    std::uint32_t morph;
    glm::uvec4 normal_fur_normal_tangent;
};

struct GpuFixed {
    std::array<glm::vec2, 2> uv_sets;
    glm::vec2 chart;
    float curvature;
    float widest_merge;
};

constexpr std::size_t kPosedVec4s = 4;
constexpr std::size_t kLightVec4s = 3;

std::uint32_t pack_change(const glm::vec3& change) {
    const glm::uvec3 bits = glm::uvec3(glm::ivec3(glm::round(glm::clamp(change / 2.0F, -1.0F, 1.0F) * 511.0F))) & 1023U;
    return bits.x | bits.y << 10U | bits.z << 20U;
}

/// The surface's morph deltas, regrouped by vertex so that one thread can apply all of a vertex's own.
struct DeltasByVertex {
    DeltasByVertex(const Mesh& mesh, const Surface& surface) : first(surface.vertex_count + 1) {
        const auto each_delta = [&](const auto& visit) {
            for (std::uint32_t morph = 0; morph < mesh.morphs.size(); ++morph) {
                const std::vector<MorphDelta>& all = mesh.morphs[morph].deltas;
                for (auto delta = std::ranges::lower_bound(all, surface.first_vertex, {}, &MorphDelta::vertex);
                     delta != all.end() && delta->vertex < surface.first_vertex + surface.vertex_count; ++delta) {
                    visit(delta->vertex - surface.first_vertex, morph, *delta);
                }
            }
        };
        each_delta([&](std::uint32_t vertex, std::uint32_t, const MorphDelta&) { ++first[vertex + 1]; });
        std::partial_sum(first.begin(), first.end(), first.begin());
        deltas.resize(first.back());
        std::vector<std::uint32_t> next = first;
        each_delta([&](std::uint32_t vertex, std::uint32_t morph, const MorphDelta& delta) {
            deltas[next[vertex]++] = {
                delta.position,
                morph,
                {pack_change(delta.normal), pack_change(delta.fur_normal), pack_change(delta.tangent), 0}};
        });
    }

    std::vector<std::uint32_t> first;
    std::vector<GpuDelta> deltas;
};

/// How many pixels a run of merged layers may span at a vertex. The run is drawn by carrying a triangle's coordinates
/// on past its edges, which goes wrong where the next triangle does not continue them.
float widest_merge(const CoatVertex& vertex) {
    constexpr std::array<float, 4> kPixelsAtBorder = {28, 16, 7, 2};
    constexpr float kCreaseErrorPixels = 4;
    return std::min(kPixelsAtBorder[static_cast<int>(vertex.border)], std::max(kCreaseErrorPixels / (vertex.crease + 1e-3F), 6.0F));
}

CoatMesh coat_of(const Avatar& avatar, const Surface& surface, std::span<const Vertex> rest) {
    std::vector<std::uint32_t> local;
    for (const std::uint32_t index : std::span(avatar.mesh.indices).subspan(surface.first_index, surface.index_count)) {
        local.push_back(index - surface.first_vertex);
    }
    return build_coat_mesh(rest.subspan(surface.first_vertex, surface.vertex_count), local);
}

}  // namespace

SurfaceGeometry::SurfaceGeometry(const Avatar& avatar, const Surface& surface, std::span<const Vertex> rest)
    : sources(avatar.mesh.vertices.begin() + surface.first_vertex,
              avatar.mesh.vertices.begin() + surface.first_vertex + surface.vertex_count),
      coat(coat_of(avatar, surface, rest)) {
    const DeltasByVertex morphs(avatar.mesh, surface);
    std::vector<GpuVertex> gpu_vertices;
    std::vector<Influence> gpu_influences;
    std::vector<GpuFixed> gpu_fixed;
    std::vector<std::uint32_t> gpu_points;
    for (const CoatVertex& vertex : coat.vertices) {
        const Vertex& source = sources[vertex.source];
        const std::uint32_t first_delta = morphs.first[vertex.source];
        gpu_vertices.push_back({source.position, static_cast<std::uint32_t>(gpu_influences.size()), source.normal,
                                source.influence_count, source.fur_normal, first_delta, source.tangent,
                                morphs.first[vertex.source + 1] - first_delta});
        const auto own = std::span(avatar.mesh.influences).subspan(source.first_influence, source.influence_count);
        gpu_influences.insert(gpu_influences.end(), own.begin(), own.end());
        gpu_fixed.push_back({source.uv, vertex.chart, vertex.curvature, widest_merge(vertex)});
        gpu_points.push_back(vertex.point);
    }
    bind_vertices = gl::Buffer("bind vertices", gpu_vertices);
    influences = gl::Buffer("influences", gpu_influences);
    morph_deltas = gl::Buffer("morph deltas", morphs.deltas);
    indices = gl::Buffer("indices", coat.indices);
    points = gl::Buffer("points", gpu_points);
    fixed = gl::Buffer("fixed vertex data", gpu_fixed);
    groom = gl::Buffer::writable("groom", vertex_count() * sizeof(glm::vec4));
    tints = gl::Buffer::writable("tints", vertex_count() * sizeof(glm::vec4));
    posed = gl::Buffer("posed vertices", vertex_count() * kPosedVec4s * sizeof(glm::vec4));
    lights = gl::Buffer("vertex lights", vertex_count() * kLightVec4s * sizeof(glm::vec4));
    vertex_array = make_vertex_array(indices);
}

void SurfaceGeometry::set_groom(std::span<const GroomVertex> groomed) const {
    std::vector<glm::vec4> gpu_groom;
    std::vector<glm::vec4> gpu_tints;
    for (const CoatVertex& vertex : coat.vertices) {
        const GroomVertex& own = groomed[vertex.source];
        gpu_groom.emplace_back(own.comb, own.length, sources[vertex.source].tangent.w);
        gpu_tints.push_back(own.tint);
    }
    groom.write(gpu_groom);
    tints.write(gpu_tints);
}

void SurfaceGeometry::bind_coat_buffers() const {
    posed.bind_storage(0);
    fixed.bind_storage(1);
    indices.bind_storage(2);
}

gl::VertexArray SurfaceGeometry::make_vertex_array(const gl::Buffer& index_buffer) const {
    gl::VertexArray array("surface");
    array.add_vec4s(0, kPosedVec4s, posed);
    array.add_vec4s(4, sizeof(GpuFixed) / sizeof(glm::vec4), fixed);
    array.add_vec4s(6, 1, tints);
    array.add_vec4s(7, kLightVec4s, lights);
    array.set_indices(index_buffer);
    return array;
}

}  // namespace floof
