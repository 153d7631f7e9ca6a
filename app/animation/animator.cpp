#include "animation/animator.h"

#include "avatar/standing_pose.h"

namespace floof {

Animator::Animator(const Avatar& avatar)
    : standing_(standing_pose(avatar)), shapes_(avatar), body_(avatar, standing_, shapes_), springs_(avatar) {}

Pose Animator::update(const FaceFrame& face, double time) {
    const Performance performance = idle_.update(face, time);
    Pose pose = standing_;
    shapes_.apply(performance.shapes, pose.morph_weights);
    body_.apply(performance, pose);
    springs_.apply(time, pose);
    return pose;
}

}  // namespace floof
