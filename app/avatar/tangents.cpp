#include "avatar/tangents.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>

#include "avatar/topology.h"

namespace floof {
namespace {

/// A triangle's two edges in the texture, with v turned to run up the image.
struct UvEdges {
    UvEdges(const Mesh& mesh, std::size_t first_index) {
        const auto uv = [&](int corner) {
            return mesh.vertices[mesh.indices[first_index + corner]].uv[0] * glm::vec2(1, -1);
        };
        a = uv(1) - uv(0);
        b = uv(2) - uv(0);
        const float area = a.x * b.y - a.y * b.x;
        if (std::abs(area) > 1e-6F * glm::length(a) * glm::length(b)) {
            side = area > 0 ? 1 : -1;
        }
    }

    glm::vec2 a;
    glm::vec2 b;
    int side = 0;  ///< -1 if the texture is mirrored, 0 if the triangle covers none of it.
};

struct UvAxes {
    glm::vec3 tangent{0};
    glm::vec3 binormal{0};
    int side = 0;
};

bool lacks_tangent(const Vertex& vertex) {
    return glm::vec3(vertex.tangent) == glm::vec3(0);
}

/// The directions of +u and of up in the image, in the scene, summed over the triangles at each vertex.
std::vector<UvAxes> sum_uv_axes(const Mesh& mesh, const RestShape& rest) {
    std::vector<UvAxes> sums(mesh.vertices.size());
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const UvEdges uv(mesh, first);
        if (uv.side == 0) {
            continue;
        }
        const glm::vec3 a = rest.positions[mesh.indices[first + 1]] - rest.positions[mesh.indices[first]];
        const glm::vec3 b = rest.positions[mesh.indices[first + 2]] - rest.positions[mesh.indices[first]];
        const float weight = std::sqrt(glm::length(glm::cross(a, b))) * static_cast<float>(uv.side);
        const glm::vec3 tangent = normalize_or(a * uv.b.y - b * uv.a.y, glm::vec3(0)) * weight;
        const glm::vec3 binormal = normalize_or(b * uv.a.x - a * uv.b.x, glm::vec3(0)) * weight;
        for (std::size_t corner = first; corner < first + 3; ++corner) {
            UvAxes& sum = sums[mesh.indices[corner]];
            sum = {sum.tangent + tangent, sum.binormal + binormal, uv.side};
        }
    }
    return sums;
}

/// Vertices that only a hard edge or a change of surface keeps apart must be combed alike.
void share_within_islands(const Mesh& mesh, const Welding& welding, std::vector<UvAxes>& axes) {
    const auto key = [&](std::uint32_t at) {
        return std::tuple(welding.coat_group[at], mesh.vertices[at].uv[0].x, mesh.vertices[at].uv[0].y, axes[at].side);
    };
    std::vector<std::uint32_t> order(axes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, key);
    for (auto first = order.begin(), last = first; first != order.end(); first = last) {
        UvAxes sum = axes[*first];
        for (++last; last != order.end() && key(*last) == key(*first); ++last) {
            sum.tangent += axes[*last].tangent;
            sum.binormal += axes[*last].binormal;
        }
        std::for_each(first, last, [&](std::uint32_t at) { axes[at] = sum; });
    }
}

}  // namespace

void split_mirrored_vertices(Avatar& avatar) {
    Mesh& mesh = avatar.mesh;
    std::vector<int> sides;
    std::vector<std::array<bool, 3>> used_on_side(mesh.vertices.size());
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        if (corner % 3 == 0) {
            sides.push_back(UvEdges(mesh, corner).side);
        }
        used_on_side[mesh.indices[corner]][sides.back() + 1] = true;
    }
    const auto splits = [&](std::uint32_t at) {
        return used_on_side[at].front() && used_on_side[at].back() && lacks_tangent(mesh.vertices[at]);
    };

    std::vector<std::uint32_t> sources;
    std::vector<std::uint32_t> moved_to(mesh.vertices.size());
    for (Surface& surface : avatar.surfaces) {
        const std::uint32_t first = sources.size();
        for (std::uint32_t at = surface.first_vertex; at < surface.first_vertex + surface.vertex_count; ++at) {
            moved_to[at] = sources.size();
            sources.insert(sources.end(), splits(at) ? 2 : 1, at);
        }
        surface.first_vertex = first;
        surface.vertex_count = sources.size() - first;
    }
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        std::uint32_t& index = mesh.indices[corner];
        index = moved_to[index] + (sides[corner / 3] < 0 && splits(index) ? 1 : 0);
    }
    gather_vertices(mesh, sources);
}

void complete_tangents(Mesh& mesh, const RestShape& rest, const Welding& welding) {
    std::vector<UvAxes> axes = sum_uv_axes(mesh, rest);
    share_within_islands(mesh, welding, axes);
    for (std::uint32_t at = 0; at < mesh.vertices.size(); ++at) {
        Vertex& vertex = mesh.vertices[at];
        if (!lacks_tangent(vertex)) {
            continue;
        }
        const glm::vec3 normal = normalize_or(rest.normal_to_scene(at, vertex.fur_normal), vertex.fur_normal);
        const glm::vec3 tangent = tangent_along(axes[at].tangent, normal);
        const float side = glm::dot(glm::cross(normal, tangent), axes[at].binormal) < 0 ? -1.0F : 1.0F;
        vertex.tangent = {normalize_or(rest.tangent_to_bind(at, tangent), tangent), side * rest.handedness(at)};
    }
}

}  // namespace floof
