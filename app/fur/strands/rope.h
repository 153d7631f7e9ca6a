#pragma once

#include <memory>
#include <span>
#include <vector>

#include "fur/strands/guide_curve.h"

namespace floof {

struct RopeForces {
    float stiffness = 2.5F;  ///< Hertz, at the tip of the longest rope.
    float damping = 0.35F;
    glm::vec3 wind{0};  ///< How far it would push a tip that was free to stretch, as a share of the rope's length.
};

/// What a rope is held by and drawn toward, at one moment.
struct RopeGoal {
    GuidePlace place;
    std::vector<glm::vec3> points;  ///< The groomed shape, which has gravity in it already.
};

/// One simulated guide: a Bullet soft body whose nodes are linked in a row, with the first one pinned.
class Rope {
public:
    /// It starts at rest on `points`.
    Rope(std::span<const glm::vec3> points, float avatar_height);
    ~Rope();
    Rope(Rope&&) noexcept;
    Rope& operator=(Rope&&) noexcept;

    glm::vec3 point(int node) const;

    /// Moves it with its goal, without its feeling the move.
    void carry(const RopeGoal& from, const RopeGoal& to, const Styling& styling, std::span<const Ball> balls);

    /// Whatever the step, it ends at its full length and outside the balls.
    void step(const RopeGoal& from, const RopeGoal& to, float seconds, const RopeForces& forces, const Styling& styling,
              std::span<const Ball> balls);

private:
    void straighten_out(const RopeGoal& goal, const Styling& styling, std::span<const Ball> balls);

    struct Body;
    std::unique_ptr<Body> body_;
    float scale_;  ///< From the scene's units to Bullet's, whose tolerances are fixed.
};

}  // namespace floof
