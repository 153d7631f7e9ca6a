#include "animation/body_rig.h"

#include <algorithm>
#include <cmath>

#include "avatar/names.h"
#include "avatar/posing.h"
#include "avatar/skinning.h"

namespace floof {
namespace {

constexpr glm::quat kNoTurn(1, 0, 0, 0);

// Shares of the head's turn.
constexpr float kNeckShare = 0.35F;  // Of what the body leaves.
constexpr float kSpineShare = 0.12F;
constexpr float kHipsShare = 0.06F;
constexpr float kTailShare = 0.35F;

constexpr float kBreathChestDegrees = 1.4F;
constexpr float kBreathShoulderDegrees = 2.2F;
constexpr float kJawDegrees = 20;
constexpr float kLeanDegreesPerMetre = 55;
constexpr float kFurthestLean = 0.15F;  // Metres; the lean levels off toward it.

glm::vec3 eased_position(const Performance& performance) {
    return kFurthestLean * glm::tanh(performance.position / kFurthestLean);
}

glm::quat lean(const Performance& performance) {
    const glm::vec3 degrees = eased_position(performance) * kLeanDegreesPerMetre * performance.body_follow;
    return to_rotation({.pitch = degrees.z, .roll = -degrees.x});
}

/// A turn about the vertical, by a share of how far the head has turned and tilted to the side.
glm::quat swivel(const glm::quat& head, float yaw_share, float roll_share) {
    const glm::vec3 nose = head * glm::vec3(0, 0, 1);
    const glm::vec3 crown = head * glm::vec3(0, 1, 0);
    return glm::angleAxis(yaw_share * nose.x - roll_share * crown.x, glm::vec3(0, 1, 0));
}

/// A bone by its humanoid name, if it carries `below`.
int bone_above(const Avatar& avatar, std::string_view name, int below) {
    const int node = human_bone(avatar.rig, name);
    return node != below && is_within(avatar.skeleton, below, node) ? node : kNoNode;
}

}  // namespace

BodyRig::BodyRig(const Avatar& avatar, const Pose& standing, const ShapeMap& shapes)
    : skeleton_(avatar.skeleton),
      head_(human_bone(avatar.rig, "head")),
      left_eye_(shapes.left_eye()),
      right_eye_(shapes.right_eye()),
      jaw_(shapes.jaw()),
      eye_degrees_(shapes.eye_degrees()),
      ranges_(avatar.rig.gaze_ranges) {
    if (head_ == kNoNode) {
        bounds_ = posed_bounds(avatar, standing);
        return;
    }
    neck_ = bone_above(avatar, "neck", head_);
    if (stands_upright(avatar)) {  // A quadruped's spine carries its forelegs, which must stay on the ground.
        spine_ = bone_above(avatar, "spine", neck_ == kNoNode ? head_ : neck_);
        hips_ = bone_above(avatar, "hips", spine_);
        chest_ = bone_above(avatar, "chest", neck_ == kNoNode ? head_ : neck_);
        chest_ = chest_ != spine_ && is_within(skeleton_, chest_, spine_) ? chest_ : kNoNode;
        left_shoulder_ = human_bone(avatar.rig, "leftShoulder");
        right_shoulder_ = human_bone(avatar.rig, "rightShoulder");
    }
    for (const char* name : {"leftUpperLeg", "rightUpperLeg"}) {
        if (is_within(skeleton_, human_bone(avatar.rig, name), hips_)) {
            legs_.push_back(human_bone(avatar.rig, name));
        }
    }
    for (const SpringChain& chain : avatar.rig.springs) {
        if (std::ranges::count(name_words(skeleton_.nodes[chain.root_node].name), "tail") > 0 &&
            !is_within(skeleton_, chain.root_node, head_)) {
            tails_.push_back(chain.root_node);
        }
    }
}

// Children turn before their parents, so that each turn is in the axes of the standing pose.
void BodyRig::apply(const Performance& performance, Pose& pose) const {
    apply_face(performance.shapes, pose);
    if (head_ == kNoNode) {
        turn_whole(performance, pose);
        return;
    }
    const glm::quat& head = performance.head;
    const float follow = performance.body_follow;
    const glm::quat breath = to_rotation({.pitch = -kBreathChestDegrees * performance.breath});
    const glm::quat hips = hips_ == kNoNode ? kNoTurn : swivel(head, kHipsShare * follow, 0);
    const glm::quat leaning = lean(performance) * glm::slerp(kNoTurn, head, kSpineShare * follow);
    const glm::quat spine = spine_ == kNoNode ? hips : chest_ == kNoNode ? leaning * breath : leaning;
    const glm::quat chest = chest_ == kNoNode ? spine : spine * breath;
    const glm::quat neck = neck_ == kNoNode ? chest : glm::slerp(chest, head, kNeckShare);
    turn(left_shoulder_, to_rotation({.roll = kBreathShoulderDegrees * performance.breath}), pose);
    turn(right_shoulder_, to_rotation({.roll = -kBreathShoulderDegrees * performance.breath}), pose);
    for (const int tail : tails_) {
        turn(tail, swivel(head, kTailShare, kTailShare), pose);
    }
    for (const int leg : legs_) {
        turn(leg, glm::inverse(hips), pose);
    }
    turn(head_, glm::inverse(neck) * head, pose);
    turn(neck_, glm::inverse(chest) * neck, pose);
    turn(chest_, glm::inverse(spine) * chest, pose);
    turn(spine_, glm::inverse(hips) * spine, pose);
    turn(hips_, hips, pose);
}

void BodyRig::apply_face(const ShapeWeights& shapes, Pose& pose) const {
    using enum Shape;
    const auto gaze = [&](float side, Shape outward, Shape inward, Shape down, Shape up) {
        const float yaw = side * (shapes[outward] * ranges_.outward.share - shapes[inward] * ranges_.inward.share);
        const float pitch = shapes[down] * ranges_.down.share - shapes[up] * ranges_.up.share;
        return to_rotation({.yaw = eye_degrees_ * yaw, .pitch = eye_degrees_ * pitch});
    };
    turn(left_eye_, gaze(1, kEyeLookOutLeft, kEyeLookInLeft, kEyeLookDownLeft, kEyeLookUpLeft), pose);
    turn(right_eye_, gaze(-1, kEyeLookOutRight, kEyeLookInRight, kEyeLookDownRight, kEyeLookUpRight), pose);
    turn(jaw_, to_rotation({.pitch = kJawDegrees * shapes[kJawOpen]}), pose);
}

/// A lone head turns about the top of its neck, a little below its middle. A tall figure turns about where its neck
/// would be, so that its face stays in the frame.
void BodyRig::turn_whole(const Performance& performance, Pose& pose) const {
    const glm::vec3 size = bounds_.size();
    const float head_size = std::min(size.y, 1.3F * std::max(size.x, size.z));
    const glm::vec3 pivot(bounds_.centre().x, bounds_.max.y - 0.6F * head_size, bounds_.centre().z);
    Transform& root = pose.nodes[0];
    root.rotation = performance.head * root.rotation;
    root.translation = pivot + performance.head * (root.translation - pivot) + eased_position(performance) * head_size;
}

void BodyRig::turn(int node, const glm::quat& rotation, Pose& pose) const {
    if (node != kNoNode) {
        turn_node(skeleton_, pose, node, rotation);
    }
}

}  // namespace floof
