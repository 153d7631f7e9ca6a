#include <algorithm>
#include <glm/glm.hpp>

#include "avatar/names.h"
#include "avatar/posing.h"
#include "fur/furify/anatomy.h"

namespace floof {
namespace {

// Shares of the longest hair. The body leaves the length brush some room.
constexpr float kBody = 0.85F;
constexpr float kPaws = 0.35F;
constexpr float kThinnest = 0.25F;
constexpr float kBesideEyes = 0.08F;
constexpr float kOnNose = 0.14F;

/// The points where a shape pulls the skin apart most: the edges of lids and of lips.
void add_moving_edges(const Skin& skin, const Anatomy& anatomy, std::span<const glm::vec3> moves,
                      std::vector<std::uint32_t>& corners) {
    if (moves.empty()) {
        return;
    }
    std::vector<float> strains(moves.size());
    for (const WeldedMesh::Triangle& triangle : skin.welded.triangles) {
        for (int edge = 0; edge < 3; ++edge) {
            const std::uint32_t from = triangle[edge];
            const std::uint32_t to = triangle[(edge + 1) % 3];
            const float span =
                glm::distance(skin.welded.positions[from], skin.welded.positions[to]) + 0.02F * anatomy.heads[0].size();
            if (!anatomy.hidden[from] && anatomy.heads[0].is_in_face(skin.welded.positions[from])) {
                strains[from] = std::max(strains[from], glm::distance(moves[from], moves[to]) / span);
            }
        }
    }
    const float most = std::ranges::max(strains);
    for (std::uint32_t point = 0; point < strains.size(); ++point) {
        corners.insert(corners.end(), strains[point] > 0.6F * most ? 3 : 0, point);
    }
}

/// What fur must keep clear of: the bare parts of the face where they show, the rims of its holes, the lids and the
/// lips.
TriangleTree find_features(const Skin& skin, const Anatomy& anatomy, const FaceMotion& motion) {
    std::vector<std::uint32_t> corners;
    for (const WeldedMesh::Triangle& triangle : skin.welded.triangles) {
        const auto bare = std::ranges::find_if(triangle, [&](std::uint32_t point) { return anatomy.bare[point]; });
        const bool shows = std::ranges::any_of(triangle, [&](std::uint32_t point) { return !anatomy.hidden[point]; });
        if (bare != triangle.end() && shows && anatomy.head_of(skin, *bare).is_in_face(skin.welded.positions[*bare])) {
            for (const std::uint32_t point : triangle) {
                corners.push_back(anatomy.bare[point] ? point : *bare);
            }
        }
    }
    for (std::uint32_t point = 0; point < skin.rest.size(); ++point) {
        const Head& head = anatomy.head_of(skin, point);
        const glm::vec3 position = skin.welded.positions[point];
        const bool rims_a_hole = skin.on_open_edge[point] && !anatomy.hidden[point] && head.is_in_face(position) &&
                                 position.y > head.bounds.min.y + 0.1F * head.bounds.size().y;
        corners.insert(corners.end(), rims_a_hole ? 3 : 0, point);
    }
    add_moving_edges(skin, anatomy, motion.blink, corners);
    add_moving_edges(skin, anatomy, motion.jaw, corners);
    return {skin.welded.positions, corners};
}

float face_share(const Head& head, const TriangleTree& features, const glm::vec3& position) {
    const float reach = 0.28F * head.size();
    float distance = features.nearest(position, reach).value_or(SkinPoint{.distance = reach}).distance;
    for (const PaintedFeature& feature : head.painted) {
        distance = std::min(distance, glm::distance(position, feature.centre) - feature.radii.x);
    }
    const float from_nose = glm::distance(position, head.nose) / head.size();
    return std::min(glm::mix(kBesideEyes, 1.0F, std::pow(std::clamp(distance / reach, 0.0F, 1.0F), 1.15F)),
                    glm::mix(kOnNose, 1.0F, glm::smoothstep(0.05F, 0.6F, from_nose)));
}

/// Fingers and ears would drown in the body's fur.
float thickness_share(const Skin& skin, std::uint32_t point, float length) {
    const glm::vec3 inward = -skin.welded.normals[point];
    const float reach = 2 * length;
    const auto far_side = skin.tree.cast(
        skin.welded.positions[point] + 0.01F * length * inward, inward, reach, [&](const SkinPoint& met) {
            return skin.island_of_vertex[skin.corner(met.triangle, 0)] == skin.island_of_vertex[point] &&
                   glm::dot(skin.welded.area_vector(met.triangle), inward) > 0;
        });
    return far_side ? std::max(far_side->distance / reach, kThinnest) : 1;
}

/// Fur must not grow through what lies over it, such as a jacket.
float headroom_share(const Skin& skin, std::uint32_t point, float length) {
    const glm::vec3 normal = skin.welded.normals[point];
    const auto cover = skin.tree.cast(
        skin.welded.positions[point] + 0.01F * length * normal, normal, length, [&](const SkinPoint& met) {
            return glm::dot(skin.welded.area_vector(met.triangle), normal) > 0 && skin.is_solid(met);
        });
    return cover ? std::max(cover->distance / length, kBesideEyes) : 1;
}

/// Blurs over about `reach`, so a coarse mesh is left nearly as it is.
void blur(const Skin& skin, float reach, std::vector<float>& values) {
    for (int pass = 0; pass < 6; ++pass) {
        std::vector<glm::vec2> sums;
        sums.reserve(values.size());
        for (const float value : values) {
            sums.emplace_back(value, 1);
        }
        for (const WeldedMesh::Triangle& triangle : skin.welded.triangles) {
            for (int edge = 0; edge < 3; ++edge) {
                const std::uint32_t from = triangle[edge];
                const std::uint32_t to = triangle[(edge + 1) % 3];
                const float weight =
                    std::max(1 - glm::distance(skin.welded.positions[from], skin.welded.positions[to]) / reach, 0.0F);
                sums[from] += weight * glm::vec2(values[to], 1);
            }
        }
        std::ranges::transform(sums, values.begin(), [](glm::vec2 sum) { return sum.x / sum.y; });
    }
}

}  // namespace

std::vector<float> plan_lengths(const Skin& skin, const Anatomy& anatomy, const FaceMotion& motion, float length) {
    const Avatar& avatar = skin.avatar;
    const std::vector<float> paws = bone_shares(avatar, [&](int node) {
        return std::ranges::any_of(std::array{"leftHand", "rightHand", "leftFoot", "rightFoot"},
                                   [&](const char* name) { return node == human_bone(avatar.rig, name); });
    });
    const std::vector<float> tail = bone_shares(avatar, [&](int node) {
        return std::ranges::count(name_words(avatar.skeleton.nodes[node].name), "tail") > 0 &&
               !carries_human_bone(avatar, node);
    });
    const auto is_point = [&](std::uint32_t vertex) { return skin.welded.point_of_vertex[vertex] == vertex; };
    std::vector<float> shares(skin.rest.size(), kBody);
    for (std::uint32_t point = 0; point < shares.size(); ++point) {
        if (is_point(point) && !anatomy.bare[point]) {
            const float body = std::min(glm::mix(kBody, kPaws, paws[point]), thickness_share(skin, point, length));
            shares[point] = glm::mix(body, 1.0F, tail[point]);
        }
    }
    blur(skin, 1.5F * length, shares);

    const TriangleTree features = find_features(skin, anatomy, motion);
    for (std::uint32_t point = 0; point < shares.size(); ++point) {
        if (!is_point(point) || anatomy.bare[point]) {
            shares[point] = 0;
        } else {
            const float face = kBody * face_share(anatomy.head_of(skin, point), features, skin.welded.positions[point]);
            shares[point] = std::min({shares[point], face < kBody ? face : 1, headroom_share(skin, point, length)});
        }
    }
    return shares;
}

}  // namespace floof
