#pragma once

#include <glm/gtc/quaternion.hpp>
#include <string_view>

#include "avatar/pose.h"

namespace floof {

/// The node of a humanoid bone such as "head", or kNoNode.
int human_bone(const Rig& rig, std::string_view name);

/// False for a quadruped: its forelegs are often named as arms, but its back is level.
bool stands_upright(const Avatar& avatar);

/// Whether `node` is `ancestor` or lies below it.
bool is_within(const Skeleton& skeleton, int node, int ancestor);

/// Whether moving the node would move part of the humanoid body.
bool carries_human_bone(const Avatar& avatar, int node);

/// Node space to scene space for one node; the identity for kNoNode.
glm::mat4 node_matrix(const Skeleton& skeleton, const Pose& pose, int node);

/// What node_matrices() and joint_matrices() give, in lists that are used again for each pose.
struct PoseMatrices {
    /// The pose must have all the skeleton's nodes.
    void update(const Skeleton& skeleton, const Pose& pose);

    std::vector<glm::mat4> nodes;
    std::vector<glm::mat4> joints;
};

/// `turn`, a rotation in the scene's axes, as seen in a space that may be rotated, scaled or mirrored.
glm::quat turn_in_space(const glm::quat& turn, const glm::mat4& space_to_scene);

/// Turns a node about its own origin. `turn` is in the scene's axes, whatever those of the node and its parents.
void turn_node(const Skeleton& skeleton, Pose& pose, int node, const glm::quat& turn);

/// The shortest rotation from one direction to another; none if either is zero.
glm::quat turn_between(const glm::vec3& from, const glm::vec3& to);

}  // namespace floof
