#include "fur/grooming/atlas.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <utility>

#include "core/transform.h"
#include "fur/groom_texels.h"
#include "fur/welded_mesh.h"

namespace floof {
namespace {

/// Joined triangles that face about one way, and so can be projected flat.
struct Patch {
    std::vector<std::uint32_t> triangles;
    glm::vec2 size{0};
    glm::vec2 place{0};  ///< In texels.
};

std::vector<std::uint32_t> grow_patch(const WeldedMesh& mesh, std::uint32_t seed, const glm::vec3& facing,
                                      std::vector<bool>& taken) {
    constexpr float kLeastFacing = 0.55F;
    std::vector<std::uint32_t> triangles{seed};
    taken[seed] = true;
    for (std::size_t next = 0; next < triangles.size(); ++next) {
        const WeldedMesh::Triangle points = mesh.triangles[triangles[next]];
        for (int edge = 0; edge < 3; ++edge) {
            for (const std::uint32_t corner : mesh.corners_at(points[edge])) {
                const std::uint32_t other = corner / 3;
                const bool across_edge = mesh.triangles[other][(corner + 2) % 3] == points[(edge + 1) % 3];
                if (!taken[other] && across_edge &&
                    glm::dot(normalize_or(mesh.area_vector(other), facing), facing) > kLeastFacing) {
                    taken[other] = true;
                    triangles.push_back(other);
                }
            }
        }
    }
    return triangles;
}

/// Lays the patch flat from (0, 0), turned so that its box is smallest, and wider than it is high.
void project(const WeldedMesh& mesh, const glm::vec3& facing, Patch& patch, std::vector<glm::vec2>& corners) {
    constexpr int kTurns = 12;
    const glm::vec3 start = any_perpendicular(facing);
    glm::mat3 best_axes(1);
    Bounds best;
    for (int turn = 0; turn < kTurns; ++turn) {
        const glm::vec3 across = glm::angleAxis(glm::pi<float>() * static_cast<float>(turn) / kTurns, facing) * start;
        const glm::mat3 axes(across, glm::cross(facing, across), facing);
        Bounds box;
        for (const std::uint32_t triangle : patch.triangles) {
            for (const std::uint32_t point : mesh.triangles[triangle]) {
                box.add(mesh.positions[point] * axes);
            }
        }
        const auto cost = [](const glm::vec3& size) { return size.x * size.y * (size.y > size.x ? 2.0F : 1.0F); };
        if (turn == 0 || cost(box.size()) < cost(best.size())) {
            best = box;
            best_axes = axes;
        }
    }
    patch.size = best.size();
    for (const std::uint32_t triangle : patch.triangles) {
        for (int corner = 0; corner < 3; ++corner) {
            corners[3 * triangle + corner] = mesh.positions[mesh.triangles[triangle][corner]] * best_axes - best.min;
        }
    }
}

/// Puts the patches, tallest first, on shelves. False if they do not fit at `scale` texels a unit.
bool shelve(std::vector<Patch>& patches, float scale, float side) {
    glm::vec2 next(0);
    float shelf_height = 0;
    for (Patch& patch : patches) {
        const glm::vec2 room = glm::ceil(patch.size * scale) + 2.0F * kGutter;
        if (next.x + room.x > side) {
            next = {0, next.y + std::exchange(shelf_height, 0)};
        }
        patch.place = next + static_cast<float>(kGutter);
        next.x += room.x;
        shelf_height = std::max(shelf_height, room.y);
        if (next.x > side || next.y + shelf_height > side) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::vector<glm::vec2> lay_out_atlas(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                                     int& side) {
    const WeldedMesh mesh(vertices, indices);
    std::vector<glm::vec2> corners(indices.size());
    std::vector<bool> taken(mesh.triangles.size());
    std::vector<Patch> patches;
    float widest = 1e-20F;
    for (std::uint32_t seed = 0; seed < mesh.triangles.size(); ++seed) {
        if (!taken[seed]) {
            const glm::vec3 facing = normalize_or(mesh.area_vector(seed), {0, 0, 1});
            Patch& patch = patches.emplace_back(Patch{grow_patch(mesh, seed, facing, taken)});
            project(mesh, facing, patch, corners);
            widest = std::max(widest, patch.size.x);
        }
    }
    std::ranges::stable_sort(patches, std::greater(), [](const Patch& patch) { return patch.size.y; });

    constexpr std::size_t kTexelsEach = std::size_t{16} * kGutter * kGutter;
    while (static_cast<std::size_t>(side) * side < kTexelsEach * patches.size() && side < kLargestPaintedMask) {
        side *= 2;
    }
    // Past that limit the gutters shrink instead.
    const float room = std::max(static_cast<float>(side), std::sqrt(static_cast<float>(kTexelsEach * patches.size())));
    float scale = room / widest;
    while (!shelve(patches, scale, room) && scale > 1e-30F) {
        scale *= 0.96F;
    }
    for (const Patch& patch : patches) {
        for (const std::uint32_t triangle : patch.triangles) {
            for (glm::vec2& corner : std::span(corners).subspan(std::size_t{3} * triangle, 3)) {
                corner = (patch.place + corner * scale) / room;
            }
        }
    }
    return corners;
}

}  // namespace floof
