#include "avatar/posing.h"

#include <algorithm>
#include <cmath>

#include "avatar/rest_shape.h"

namespace floof {

int human_bone(const Rig& rig, std::string_view name) {
    const auto bone = rig.human_bones.find(name);
    return bone == rig.human_bones.end() ? kNoNode : bone->second;
}

bool stands_upright(const Avatar& avatar) {
    const int hips = human_bone(avatar.rig, "hips");
    for (const char* name : {"leftUpperArm", "neck", "head"}) {
        if (const int top = human_bone(avatar.rig, name); top != kNoNode && hips != kNoNode) {
            const Pose pose = file_pose(avatar);
            const glm::vec4 back =
                node_matrix(avatar.skeleton, pose, top)[3] - node_matrix(avatar.skeleton, pose, hips)[3];
            return back.y > std::abs(back.z);
        }
    }
    return true;
}

bool is_within(const Skeleton& skeleton, int node, int ancestor) {
    while (node > ancestor) {
        node = skeleton.nodes[node].parent;
    }
    return node == ancestor && node != kNoNode;
}

bool carries_human_bone(const Avatar& avatar, int node) {
    return std::ranges::any_of(avatar.rig.human_bones,
                               [&](const auto& bone) { return is_within(avatar.skeleton, bone.second, node); });
}

glm::mat4 node_matrix(const Skeleton& skeleton, const Pose& pose, int node) {
    glm::mat4 matrix(1);
    for (; node != kNoNode; node = skeleton.nodes[node].parent) {
        matrix = pose.nodes[node].matrix() * matrix;
    }
    return matrix;
}

glm::quat turn_in_space(const glm::quat& turn, const glm::mat4& space_to_scene) {
    // An axis of rotation is a pseudovector: the cofactors' sign reverses it in a mirrored space, as it should.
    const glm::vec3 axis(turn.x, turn.y, turn.z);
    const glm::vec3 local = normalize_or(axis, axis) * cofactors(glm::mat3(space_to_scene));
    return glm::normalize(glm::quat(turn.w, normalize_or(local, glm::vec3(0)) * glm::length(axis)));
}

void turn_node(const Skeleton& skeleton, Pose& pose, int node, const glm::quat& turn) {
    glm::quat& rotation = pose.nodes[node].rotation;
    rotation = glm::normalize(turn_in_space(turn, node_matrix(skeleton, pose, skeleton.nodes[node].parent)) * rotation);
}

glm::quat turn_between(const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 start = normalize_or(from, glm::vec3(0));
    const glm::vec3 end = normalize_or(to, glm::vec3(0));
    if (start == glm::vec3(0) || end == glm::vec3(0)) {
        return {1, 0, 0, 0};
    }
    const glm::vec3 axis = glm::cross(start, end);
    return glm::angleAxis(std::atan2(glm::length(axis), glm::dot(start, end)),
                          normalize_or(axis, any_perpendicular(start)));
}

}  // namespace floof
