#pragma once

#include <glm/vec4.hpp>
#include <optional>
#include <vector>

#include "fur/strands/rope.h"
#include "material/strand_params.h"

namespace floof {

/// One frame, as the ropes need it.
struct MotionFrame {
    std::span<const glm::mat4> joints;
    std::span<const Ball> colliders;
    Styling styling;
    std::optional<double> time;  ///< Without it the strands are at rest.
    float guide_lod = 1;
};

/// Simulates one surface's ropes.
class StrandMotion {
public:
    /// After a long gap or a step back in time, it starts again from rest.
    void advance(const StrandSkin& skin, const StrandGrowth& growth, const StrandParams& params,
                 const MotionFrame& frame);

    /// Call when the growth changes, with ropes_in_common(). The later ropes start again from rest.
    void keep_ropes(std::size_t count);

    /// For each rope in turn, what to add to the groomed direction of each segment.
    const std::vector<glm::vec4>& swings() const { return swings_; }

    /// The first of the growth's ropes, as many as are being simulated.
    std::span<const Rope> ropes() const { return ropes_; }
    std::span<const RopeGoal> goals() const { return goals_; }

private:
    void simulate(std::span<const RopeGoal> goals, const StrandParams& params, const MotionFrame& frame);
    void measure_swings(const StrandGrowth& growth, const MotionFrame& frame);

    std::vector<Rope> ropes_;
    std::vector<RopeGoal> goals_;
    std::vector<Ball> colliders_;
    std::vector<glm::vec4> swings_;
    std::optional<double> time_;
    int segments_ = 0;

    // Only for within a frame. They are kept so that it allocates nothing.
    std::vector<RopeGoal> next_goals_;
    std::vector<Ball> step_balls_;
    RopeGoal step_from_;
    RopeGoal step_to_;
};

}  // namespace floof
