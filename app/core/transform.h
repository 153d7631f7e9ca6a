#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace floof {

/// Scales, then rotates, then translates.
struct Transform {
    glm::vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    glm::mat4 matrix() const {
        const glm::mat3 axes = glm::mat3_cast(rotation);
        return {glm::vec4(axes[0] * scale.x, 0), glm::vec4(axes[1] * scale.y, 0), glm::vec4(axes[2] * scale.z, 0),
                glm::vec4(translation, 1)};
    }
};

/// An axis-aligned box; empty until a point is added.
struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    void add(const glm::vec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    bool empty() const { return min.x > max.x; }
    glm::vec3 centre() const { return (min + max) * 0.5F; }
    glm::vec3 size() const { return max - min; }
};

/// The unit vector along `vector`, or `fallback` if it has no direction.
inline glm::vec3 normalize_or(const glm::vec3& vector, const glm::vec3& fallback) {
    const float length = glm::length(vector);
    return length > 1e-18F && std::isfinite(length) ? vector / length : fallback;
}

/// Positive if `to` lies anticlockwise of `from`.
inline float cross_2d(glm::vec2 from, glm::vec2 to) {
    return from.x * to.y - from.y * to.x;
}

/// Some unit vector at right angles to the unit vector `direction`.
inline glm::vec3 any_perpendicular(const glm::vec3& direction) {
    return glm::normalize(
        glm::cross(std::abs(direction.y) < 0.99F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1), direction));
}

}  // namespace floof
