#pragma once

#include <vector>

#include "animation/performance.h"
#include "animation/shape_map.h"
#include "avatar/pose.h"

namespace floof {

/// Turns an avatar's bones to follow a performance. The head ends up exactly as tracked; the neck and the body take a
/// share of the turn. An avatar with no head bone turns as a whole.
class BodyRig {
public:
    BodyRig(const Avatar& avatar, const Pose& standing, const ShapeMap& shapes);

    /// Both start from the standing pose.
    void apply(const Performance& performance, Pose& pose) const;
    void apply_face(const ShapeWeights& shapes, Pose& pose) const;

private:
    void turn_whole(const Performance& performance, Pose& pose) const;
    void turn(int node, const glm::quat& rotation, Pose& pose) const;

    Skeleton skeleton_;
    // Each is kNoNode, or below all those before it.
    int hips_ = kNoNode;
    int spine_ = kNoNode;
    int chest_ = kNoNode;
    int neck_ = kNoNode;
    int head_ = kNoNode;
    int left_shoulder_ = kNoNode;
    int right_shoulder_ = kNoNode;
    std::vector<int> legs_;
    std::vector<int> tails_;
    int left_eye_;
    int right_eye_;
    int jaw_;
    float eye_degrees_;
    GazeRanges ranges_;
    Bounds bounds_;  ///< Only for an avatar with no head bone.
};

}  // namespace floof
