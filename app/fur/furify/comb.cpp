#include <algorithm>
#include <glm/glm.hpp>

#include "avatar/posing.h"
#include "fur/furify/anatomy.h"

namespace floof {
namespace {

/// For each node of a limb or a tail, the way from its pivot along the skin that it moves. Zero for all others.
std::vector<glm::vec3> limb_directions(const Skin& skin) {
    const Skeleton& skeleton = skin.avatar.skeleton;
    const int head = human_bone(skin.avatar.rig, "head");
    const int hips = human_bone(skin.avatar.rig, "hips");
    const std::vector<glm::mat4> matrices = node_matrices(skeleton, file_pose(skin.avatar));
    std::vector<glm::vec3> directions(skeleton.nodes.size());
    std::vector<float> spreads(skeleton.nodes.size());
    for (std::size_t vertex = 0; vertex < skin.rest.size(); ++vertex) {
        for (const Influence& influence : influences_of(skin.avatar.mesh, skin.rest[vertex])) {
            const int node = skeleton.joints[influence.joint].node;
            const glm::vec3 offset = skin.rest[vertex].position - glm::vec3(matrices[node][3]);
            directions[node] += influence.weight * offset;
            spreads[node] += influence.weight * glm::length(offset);
        }
    }
    for (int node = 0; node < std::ssize(directions); ++node) {
        const bool is_limb = head != kNoNode && is_within(skeleton, node, hips) && !is_within(skeleton, head, node) &&
                             !is_within(skeleton, node, head);
        // Skin that lies all round its pivot gives a short vector, and so has little say.
        directions[node] = is_limb && spreads[node] > 0 ? directions[node] / spreads[node] : glm::vec3(0);
    }
    return directions;
}

}  // namespace

// The flow is a field in space, laid onto the skin. So it is the same on both sides of a seam, on separate pieces that
// touch, and on the two halves of a symmetric model, however they are cut into triangles.
std::vector<glm::vec3> plan_comb(const Skin& skin, const Anatomy& anatomy) {
    const std::vector<glm::vec3> limbs = limb_directions(skin);
    std::vector<glm::vec3> leans(skin.rest.size());
    for (std::uint32_t point = 0; point < leans.size(); ++point) {
        const Head& head = anatomy.head_of(skin, point);
        const Vertex& vertex = skin.rest[point];
        const glm::vec3 offset = (vertex.position - head.nose) / head.size();
        const float past_face =
            glm::smoothstep(0.35F, 1.3F, glm::length(offset * glm::vec3(1, offset.y > 0 ? 0.3F : 1, 1)));
        glm::vec3 limb(0);
        for (const Influence& influence : influences_of(skin.avatar.mesh, vertex)) {
            limb += influence.weight * limbs[skin.avatar.skeleton.joints[influence.joint].node];
        }
        const glm::vec3 body = normalize_or(offset, {}) + past_face * glm::vec3(0, -0.7F, -0.15F);
        const glm::vec3 flow = normalize_or(body + 2.5F * limb, {});
        const glm::vec3 flat = flow - vertex.fur_normal * glm::dot(flow, vertex.fur_normal);
        // Where the flow meets the skin head on, the hair stands up in a whorl.
        leans[point] = flat / std::max(glm::length(flat), 0.35F) * glm::mix(0.95F, 0.8F, past_face);
    }
    return leans;
}

}  // namespace floof
