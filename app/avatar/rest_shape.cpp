#include "avatar/rest_shape.h"

#include "avatar/pose.h"
#include "avatar/topology.h"

namespace floof {

RestShape::RestShape(const Avatar& avatar) {
    const std::vector<glm::mat4> joints = joint_matrices(avatar.skeleton, file_pose(avatar));
    for (const Vertex& vertex : avatar.mesh.vertices) {
        glm::mat4 blended(0);
        for (const Influence& influence : influences_of(avatar.mesh, vertex)) {
            blended += joints[influence.joint] * influence.weight;
        }
        positions.emplace_back(blended * glm::vec4(vertex.position, 1));
        axes.emplace_back(blended);
    }
}

glm::vec3 RestShape::normal_to_scene(std::uint32_t vertex, const glm::vec3& normal) const {
    return normalize_or(handedness(vertex) * (cofactors(axes[vertex]) * normal), glm::vec3(0));
}

glm::vec3 RestShape::normal_to_bind(std::uint32_t vertex, const glm::vec3& normal) const {
    return normalize_or(normal * axes[vertex], glm::vec3(0));
}

glm::vec3 RestShape::tangent_to_bind(std::uint32_t vertex, const glm::vec3& tangent) const {
    return normalize_or(handedness(vertex) * (tangent * cofactors(axes[vertex])), glm::vec3(0));
}

float RestShape::handedness(std::uint32_t vertex) const {
    return glm::determinant(axes[vertex]) < 0 ? -1.0F : 1.0F;
}

}  // namespace floof
