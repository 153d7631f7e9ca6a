#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <set>

#include "avatar/bare_names.h"
#include "avatar/names.h"
#include "avatar/posing.h"
#include "core/text.h"
#include "fur/furify/anatomy.h"

namespace floof {
namespace {

const std::set<std::string_view> kHardOrWorn = {
    "nose",    "beak",     "claw",   "claws",   "horn",     "horns",  "hoof",  "hooves", "whiskers",
    "glasses", "goggles",  "cloth",  "clothes", "clothing", "outfit", "shirt", "jacket", "hoodie",
    "pants",   "trousers", "shorts", "skirt",   "shoe",     "shoes",  "boots", "hat",    "outline"};

bool names_no_fur(std::string_view name) {
    return is_named_as_bare(name) || is_named_as(name, kHardOrWorn);
}

/// Bounds of parts that may be eyes. They are if they lie to both sides of the face's middle.
void note_eyes(const Bounds& parts, Head& head) {
    if (!head.eye_height && !parts.empty() && parts.min.x < head.middle && parts.max.x > head.middle) {
        head.eye_height = parts.centre().y;
    }
}

void mark_named_surfaces(const Skin& skin, Anatomy& anatomy) {
    const std::vector<Surface>& surfaces = skin.avatar.surfaces;
    if (std::ranges::all_of(surfaces, names_no_fur, &Surface::name)) {
        return;
    }
    std::vector<std::string> names;
    for (const Surface& surface : surfaces) {
        if (names_no_fur(surface.name)) {
            names.push_back(surface.name);
            for (std::uint32_t vertex = 0; vertex < surface.vertex_count; ++vertex) {
                anatomy.bare[skin.welded.point_of_vertex[surface.first_vertex + vertex]] = true;
            }
        }
    }
    if (!names.empty()) {
        anatomy.notes.push_back(fmt::format("Left bare for their names: {}.", join(names)));
    }
}

/// Islands that hang from a node with a telling name, or that are small and sit in the face.
void mark_islands(const Skin& skin, Anatomy& anatomy) {
    const Avatar& avatar = skin.avatar;
    const auto is_eye_bone = [&](int node) {
        return node == human_bone(avatar.rig, "leftEye") || node == human_bone(avatar.rig, "rightEye");
    };
    const std::vector<float> on_eyes = bone_shares(avatar, is_eye_bone);
    const std::vector<float> on_named = bone_shares(avatar, [&](int node) {
        return is_eye_bone(node) ||
               (names_no_fur(avatar.skeleton.nodes[node].name) && !carries_human_bone(avatar, node));
    });
    std::vector<glm::vec2> named(skin.islands.size());  // The sum of its vertices' shares, and their number.
    for (std::uint32_t vertex = 0; vertex < skin.rest.size(); ++vertex) {
        named[skin.island_of_vertex[vertex]] += glm::vec2(on_named[vertex], 1);
    }
    const float largest = std::ranges::max(skin.islands, {}, &Island::area).area;
    std::vector<bool> bare(skin.islands.size());
    std::vector<std::vector<Bounds>> round_parts(anatomy.heads.size());
    for (std::size_t at = 0; at < bare.size(); ++at) {
        const Island& island = skin.islands[at];
        const Head& head = anatomy.heads[island.figure];
        const glm::vec3 size = island.bounds.size();
        const bool in_face = std::max({size.x, size.y, size.z}) < 0.42F * head.size() &&
                             island.bounds.max.y < head.bounds.max.y - 0.08F * head.bounds.size().y &&
                             head.is_in_face({island.bounds.centre().x, island.bounds.centre().y, island.bounds.max.z});
        bare[at] = island.area < largest && (in_face || named[at].x > 0.8F * named[at].y);
        if (in_face && size.x < 2.5F * size.y && size.y < 2.5F * size.x &&
            std::abs(island.bounds.centre().x - head.middle) > size.x / 4) {
            round_parts[island.figure].push_back(island.bounds);
        }
    }
    for (std::uint32_t vertex = 0; vertex < skin.rest.size(); ++vertex) {
        if (bare[skin.island_of_vertex[vertex]] || on_eyes[vertex] > 0.95F) {
            anatomy.bare[skin.welded.point_of_vertex[vertex]] = true;
        }
    }
    for (std::size_t figure = 0; figure < round_parts.size(); ++figure) {
        std::vector<Bounds>& parts = round_parts[figure];
        std::ranges::stable_sort(parts, std::greater(), [](const Bounds& part) { return part.size().y; });
        Bounds eyes;
        for (const Bounds& part : parts) {
            if (std::abs(part.centre().y - parts[0].centre().y) < parts[0].size().y / 2) {
                eyes.add(part.centre());
            }
        }
        note_eyes(eyes, anatomy.heads[figure]);
    }
    if (const auto count = std::ranges::count(bare, true); count > 0) {
        anatomy.notes.push_back(fmt::format("Left {} separate {} bare, as eyes, teeth or the like.", count,
                                            count == 1 ? "piece" : "pieces"));
    }
}

/// An eyeball that is joined to the skin shows from the front, stays still in a blink, and is then covered.
void mark_blinked_over(const Skin& skin, std::span<const glm::vec3> blink, Anatomy& anatomy) {
    std::vector<glm::vec3> shut = skin.welded.positions;
    float furthest = 0;
    for (std::size_t vertex = 0; vertex < blink.size(); ++vertex) {
        shut[vertex] += blink[vertex];
        furthest = std::max(furthest, glm::length(blink[vertex]));
    }
    const auto is_lid = [&](std::uint32_t vertex) { return glm::length(blink[vertex]) > 0.25F * furthest; };
    std::vector<std::uint32_t> lids;
    Bounds eyes;
    for (const WeldedMesh::Triangle& triangle : skin.welded.triangles) {
        if (std::ranges::any_of(triangle, is_lid)) {
            lids.insert(lids.end(), triangle.begin(), triangle.end());
            eyes.add(shut[triangle[0]]);
        }
    }
    note_eyes(eyes, anatomy.heads[0]);
    const TriangleTree shut_lids(shut, lids);
    const glm::vec3 forward(0, 0, 1);
    for (std::uint32_t vertex = 0; vertex < shut.size(); ++vertex) {
        const glm::vec3 from = skin.rest[vertex].position + 0.05F * furthest * forward;
        if (!is_lid(vertex) && shut_lids.cast(from, forward, 2 * furthest) &&
            !skin.tree.cast(from, forward, 2 * furthest)) {
            anatomy.bare[skin.welded.point_of_vertex[vertex]] = true;
        }
    }
}

/// The share of rays from a point that get away, counted only as far as `enough`.
float openness(const Skin& skin, std::uint32_t point, float reach, float enough) {
    constexpr int kRays = 20;
    const glm::vec3 normal = skin.welded.normals[point];
    const glm::vec3 across = any_perpendicular(normal);
    // A mirrored point casts mirrored rays, so both sides of a face agree.
    const float side = skin.welded.positions[point].x < skin.figure_of(point).middle ? -1 : 1;
    const glm::mat3 axes(side * across, glm::cross(normal, across), normal);
    const glm::vec3 from = skin.welded.positions[point] + 1e-3F * reach * normal;
    const TriangleTree::Filter solid = [&](const SkinPoint& met) { return skin.is_solid(met); };
    float open = 0;
    for (int ray = 0; ray < kRays && open < enough; ++ray) {
        const float out = std::sqrt((static_cast<float>(ray) + 0.5F) / kRays);
        const float turn = 2.39996F * static_cast<float>(ray);  // The golden angle.
        const glm::vec3 direction =
            axes * glm::vec3(out * std::cos(turn), out * std::sin(turn), std::sqrt(1 - out * out));
        open += skin.tree.cast(from, direction, reach, solid) ? 0 : 1.0F / kRays;
    }
    return open;
}

}  // namespace

void find_bare_parts(const Skin& skin, const FaceMotion& motion, Anatomy& anatomy) {
    anatomy.bare.resize(skin.rest.size());
    mark_named_surfaces(skin, anatomy);
    if (!motion.blink.empty()) {
        mark_blinked_over(skin, motion.blink, anatomy);
    }
    mark_islands(skin, anatomy);
}

void find_hidden_skin(const Skin& skin, Anatomy& anatomy) {
    anatomy.hidden.resize(skin.rest.size());
    std::size_t tried = 0;
    for (std::uint32_t point = 0; point < skin.rest.size(); ++point) {
        const Head& head = anatomy.head_of(skin, point);
        const glm::vec3 position = skin.welded.positions[point];
        if (skin.welded.point_of_vertex[point] == point &&
            glm::clamp(position, head.bounds.min, head.bounds.max) == position) {
            const bool near_mouth = head.is_in_face(position) && position.y < head.nose.y &&
                                    std::abs(position.x - head.middle) < 0.25F * head.size();
            const float least = near_mouth ? 0.27F : 0.07F;
            anatomy.hidden[point] = openness(skin, point, head.size(), least) < least;
            ++tried;
        }
    }
    // Normals that point inward, or a hull drawn as an outline, would hide the whole head.
    const auto hidden = static_cast<std::size_t>(std::ranges::count(anatomy.hidden, true));
    if (hidden * 20 > tried * 19) {
        anatomy.hidden.assign(skin.rest.size(), false);
    } else if (hidden > 0) {
        anatomy.notes.emplace_back("Left the skin inside the head bare.");
    }
    for (std::size_t point = 0; point < skin.rest.size(); ++point) {
        anatomy.bare[point] = anatomy.bare[point] || anatomy.hidden[point];
    }
}

}  // namespace floof
