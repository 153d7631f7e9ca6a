#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <span>
#include <vector>

#include "avatar/skeleton.h"
#include "fur/strands/skin.h"

namespace floof {

inline constexpr std::size_t kMostColliders = 20;

struct Ball {
    glm::vec3 centre{0};
    float radius = 0;
};

struct BoundBall {
    Ball ball;  ///< In its joint's bind space.
    std::uint32_t joint = 0;
};

/// Fills the head and body with balls, smallest first. They come from the shape alone, so they need no named bones,
/// and neither holes nor parts such as teeth confuse them. A flat avatar has none.
std::vector<BoundBall> fit_colliders(std::span<const StrandSkin> surfaces, std::span<const glm::mat4> rest_joints);

/// A ball for each of up to four bones that are named as ears, which are too thin for fit_colliders() to fill.
std::vector<BoundBall> fit_ear_colliders(std::span<const StrandSkin> surfaces, const Skeleton& skeleton,
                                         std::span<const glm::mat4> rest_joints);

void pose_colliders(std::span<const BoundBall> colliders, std::span<const glm::mat4> joints, std::vector<Ball>& balls);

}  // namespace floof
