#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <vector>

#include "avatar/avatar.h"

namespace floof {

/// The mesh as it stands in the scene, in the file's pose and without morphs. Parts of an avatar have bind spaces of
/// their own, so only here can neighbours be compared.
struct RestShape {
    explicit RestShape(const Avatar& avatar);

    std::vector<glm::vec3> positions;
    std::vector<glm::mat3> axes;  ///< Bind space to the scene, for each vertex.

    /// These give unit vectors, or zero where there is no direction.
    glm::vec3 normal_to_scene(std::uint32_t vertex, const glm::vec3& normal) const;
    glm::vec3 normal_to_bind(std::uint32_t vertex, const glm::vec3& normal) const;
    glm::vec3 tangent_to_bind(std::uint32_t vertex, const glm::vec3& tangent) const;

    /// -1 where bind space is mirrored, else 1.
    float handedness(std::uint32_t vertex) const;
};

/// Determinant times the inverse transpose: turns normals, and exists even at zero scale.
inline glm::mat3 cofactors(const glm::mat3& axes) {
    return {glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1])};
}

/// The unit vector nearest to `vector` that is at right angles to the unit vector `normal`.
inline glm::vec3 tangent_along(const glm::vec3& vector, const glm::vec3& normal) {
    const glm::vec3 flat = vector - normal * glm::dot(vector, normal);
    const float length = glm::length(flat);
    return length > 1e-4F * glm::length(vector) ? flat / length : any_perpendicular(normal);
}

}  // namespace floof
