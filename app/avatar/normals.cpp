#include "avatar/normals.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "avatar/topology.h"

namespace floof {
namespace {

constexpr glm::vec3 kForward(0, 0, 1);

/// Adds up the corner angles at each vertex, and returns the face normals summed with those weights.
std::vector<glm::vec3> sum_corners(const Mesh& mesh, const RestShape& rest, std::vector<float>& angles) {
    constexpr float kLeastSay = 1e-6F;  // Lets a vertex with only collapsed triangles keep its own normal.
    angles.assign(mesh.vertices.size(), kLeastSay);
    std::vector<glm::vec3> sums(mesh.vertices.size(), glm::vec3(0));
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const std::size_t first = corner - corner % 3;
        const std::uint32_t vertex = mesh.indices[corner];
        const glm::vec3 next = rest.positions[mesh.indices[first + (corner + 1) % 3]] - rest.positions[vertex];
        const glm::vec3 last = rest.positions[mesh.indices[first + (corner + 2) % 3]] - rest.positions[vertex];
        const glm::vec3 area = glm::cross(next, last);
        const float size = glm::length(area);
        if (size > 1e-5F * std::max(glm::dot(next, next), glm::dot(last, last)) && std::isfinite(size)) {
            const float angle = std::atan2(size, glm::dot(next, last));
            angles[vertex] += angle;
            sums[vertex] += area * (angle / size);
        }
    }
    return sums;
}

/// Groups the vertices at one position. Back-to-back cards have no common direction, so each side is its own group.
void group_coat(std::span<const std::uint32_t> members, std::span<const glm::vec3> normals, Welding& welding) {
    constexpr float kCancelled = 0.08F;  // The edge of a wedge thinner than about 10 degrees.
    glm::vec3 sum(0);
    float total = 0;
    for (const std::uint32_t member : members) {
        sum += normals[member] * welding.angle[member];
        total += welding.angle[member];
    }
    const std::uint32_t front = *std::ranges::max_element(members, {}, [&](auto at) { return welding.angle[at]; });
    std::uint32_t back = front;
    for (const std::uint32_t member : members) {
        const bool behind = glm::length(sum) < kCancelled * total && glm::dot(normals[member], normals[front]) < 0;
        back = behind && back == front ? member : back;
        welding.coat_group[member] = behind ? back : front;
    }
}

void group_smooth(std::span<const std::uint32_t> members, std::span<const glm::vec3> normals, Welding& welding) {
    constexpr float kSameDirection = 0.9995F;
    constexpr std::size_t kMostCompared = 64;  // Keeps a mesh that is collapsed to a point from taking for ever.
    const auto candidates = members.first(std::min(members.size(), kMostCompared));
    for (const std::uint32_t member : members) {
        const auto alike = std::ranges::find_if(candidates, [&](std::uint32_t other) {
            return glm::dot(normals[member], normals[other]) > kSameDirection;
        });
        welding.smooth_group[member] = alike == candidates.end() ? member : *alike;
    }
}

}  // namespace

Welding complete_normals(Mesh& mesh, const RestShape& rest) {
    const std::uint32_t count = mesh.vertices.size();
    Welding welding{std::vector<std::uint32_t>(count), std::vector<std::uint32_t>(count), {}};
    std::vector<glm::vec3> normals = sum_corners(mesh, rest, welding.angle);
    for (std::uint32_t at = 0; at < count; ++at) {
        normals[at] =
            normalize_or(rest.normal_to_scene(at, mesh.vertices[at].normal), normalize_or(normals[at], glm::vec3(0)));
    }

    const Occurrences at_position(weld_points(rest.positions), count);
    for (std::uint32_t leader = 0; leader < count; ++leader) {
        if (!at_position.of(leader).empty()) {
            group_coat(at_position.of(leader), normals, welding);
        }
    }
    std::vector<glm::vec3> coat(count, glm::vec3(0));
    for (std::uint32_t at = 0; at < count; ++at) {
        coat[welding.coat_group[at]] += normals[at] * welding.angle[at];
    }
    for (std::uint32_t at = 0; at < count; ++at) {
        Vertex& vertex = mesh.vertices[at];
        vertex.fur_normal = normalize_or(rest.normal_to_bind(at, coat[welding.coat_group[at]]), kForward);
        vertex.normal = normalize_or(vertex.normal, vertex.fur_normal);
        normals[at] = rest.normal_to_scene(at, vertex.normal);
    }

    const Occurrences in_coat_group(welding.coat_group, count);
    for (std::uint32_t leader = 0; leader < count; ++leader) {
        group_smooth(in_coat_group.of(leader), normals, welding);
    }
    return welding;
}

}  // namespace floof
