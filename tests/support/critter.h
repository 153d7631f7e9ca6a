#pragma once

#include <glm/glm.hpp>

#include "support/glb_builder.h"

/// A creature for the grooming tests, made of balls. Its head is at the origin, and is 1 wide.
namespace floof::test::critter {

inline constexpr glm::vec3 kLeftEye(0.18F, 0.12F, 0.43F);
inline constexpr glm::vec3 kRightEye(-0.18F, 0.12F, 0.43F);
inline constexpr glm::vec3 kTooth(0, -0.1F, -0.05F);
inline constexpr glm::vec3 kBody(0, -1.3F, 0);

inline Geometry ball(const glm::vec3& centre, float width, int steps = 16) {
    Geometry shape = sphere(steps);
    for (glm::vec3& position : shape.positions) {
        position = centre + position * width;
    }
    return shape;
}

/// One surface with no rig and no telling names, whose parts all have the same UVs.
inline GlbBuilder model(float scale = 1) {
    GlbBuilder model(ball({0, 0, 0}, scale, 32));
    model.mesh(ball(kBody * scale, 1.8F * scale, 24), "coat");
    for (const glm::vec3& centre : {kLeftEye, kRightEye, kTooth}) {
        model.mesh(ball(centre * scale, 0.16F * scale, 8), "coat");
    }
    return model;
}

}  // namespace floof::test::critter
