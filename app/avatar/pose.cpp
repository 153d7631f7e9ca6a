#include "avatar/pose.h"

#include "avatar/posing.h"
#include "avatar/validate.h"

namespace floof {
namespace {

std::vector<Transform> rest_nodes(const Skeleton& skeleton) {
    std::vector<Transform> nodes;
    nodes.reserve(skeleton.nodes.size());
    for (const Node& node : skeleton.nodes) {
        nodes.push_back(node.rest);
    }
    return nodes;
}

void place_nodes(const Skeleton& skeleton, const Pose& pose, std::vector<glm::mat4>& matrices) {
    matrices.resize(skeleton.nodes.size());
    for (std::size_t node = 0; node < matrices.size(); ++node) {
        const int parent = skeleton.nodes[node].parent;
        const glm::mat4 local = pose.nodes[node].matrix();
        matrices[node] = parent == kNoNode ? local : matrices[parent] * local;
    }
}

void place_joints(const Skeleton& skeleton, std::span<const glm::mat4> nodes, std::vector<glm::mat4>& matrices) {
    matrices.resize(skeleton.joints.size());
    for (std::size_t at = 0; at < matrices.size(); ++at) {
        matrices[at] = nodes[skeleton.joints[at].node] * skeleton.joints[at].inverse_bind;
    }
}

}  // namespace

Pose file_pose(const Avatar& avatar) {
    Pose pose{rest_nodes(avatar.skeleton)};
    for (const Morph& morph : avatar.mesh.morphs) {
        pose.morph_weights.push_back(morph.rest_weight);
    }
    return pose;
}

std::vector<glm::mat4> node_matrices(const Skeleton& skeleton, const Pose& pose) {
    validate_skeleton(skeleton);
    if (pose.nodes.size() != skeleton.nodes.size()) {
        return node_matrices(skeleton, completed_pose({pose.nodes}, {rest_nodes(skeleton)}));
    }
    std::vector<glm::mat4> matrices;
    place_nodes(skeleton, pose, matrices);
    return matrices;
}

std::vector<glm::mat4> joint_matrices(const Skeleton& skeleton, const Pose& pose) {
    std::vector<glm::mat4> matrices;
    place_joints(skeleton, node_matrices(skeleton, pose), matrices);
    return matrices;
}

void PoseMatrices::update(const Skeleton& skeleton, const Pose& pose) {
    place_nodes(skeleton, pose, nodes);
    place_joints(skeleton, nodes, joints);
}

}  // namespace floof
