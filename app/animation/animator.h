#pragma once

#include "animation/body_rig.h"
#include "animation/idle.h"
#include "animation/shape_map.h"
#include "animation/springs.h"
#include "core/face_frame.h"

namespace floof {

/// Turns tracked faces into poses. The same frames at the same times always give the same poses.
/// It keeps what it needs of the avatar, which need not outlive it.
class Animator {
public:
    explicit Animator(const Avatar& avatar);

    /// Call once for each output frame, with the newest face, new or not. `time` is the output's clock, in seconds.
    Pose update(const FaceFrame& face, double time);

private:
    Pose standing_;
    ShapeMap shapes_;
    BodyRig body_;
    Springs springs_;
    IdleBlend idle_;
};

}  // namespace floof
