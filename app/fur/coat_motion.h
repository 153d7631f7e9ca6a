#pragma once

#include <glm/mat4x4.hpp>
#include <optional>
#include <span>
#include <vector>

namespace floof {

/// Makes the coat trail behind the skeleton. Each joint's matrix is followed by a damped spring; as both the spring
/// and skinning are linear, that equals a spring on every vertex, at the cost of one for each joint.
class CoatMotion {
public:
    /// Moves on to `time`, in fixed steps. Without a time, or after a long gap or a step back, the coat is at rest.
    void advance(std::span<const glm::mat4> joints, std::optional<double> time, float frequency, float damping);

    /// For each joint, the matrix that takes a bind-space position to how far the coat trails there.
    const std::vector<glm::mat4>& lag() const { return lag_; }

private:
    struct Follower {
        glm::mat4 place{1};
        glm::mat4 velocity{0};
        glm::mat4 last_target{1};
    };

    void come_to_rest(std::span<const glm::mat4> joints, double time);

    std::vector<Follower> followers_;
    std::vector<glm::mat4> lag_;
    std::optional<double> last_time_;
    double simulated_until_ = 0;
};

}  // namespace floof
