#include "fur/coat_motion.h"

#include <numbers>
#include <utility>

namespace floof {
namespace {

constexpr double kStep = 1.0 / 480;
constexpr double kLongestGap = 1;  // The coat would have settled by then, and the steps would stall the frame.

}  // namespace

void CoatMotion::come_to_rest(std::span<const glm::mat4> joints, double time) {
    followers_.clear();
    for (const glm::mat4& joint : joints) {
        followers_.push_back({.place = joint, .last_target = joint});
    }
    lag_.assign(joints.size(), glm::mat4(0));
    simulated_until_ = time;
}

void CoatMotion::advance(std::span<const glm::mat4> joints, std::optional<double> time, float frequency,
                         float damping) {
    const std::optional<double> before = std::exchange(last_time_, time);
    if (!time || !before || *time < *before || *time - *before > kLongestGap) {
        come_to_rest(joints, time.value_or(0));
        return;
    }
    const float omega = 2 * std::numbers::pi_v<float> * frequency;
    constexpr auto kSeconds = static_cast<float>(kStep);
    while (simulated_until_ + kStep <= *time) {
        simulated_until_ += kStep;
        const auto progress = static_cast<float>((simulated_until_ - *before) / (*time - *before));
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            Follower& follower = followers_[joint];
            const glm::mat4 target = follower.last_target + (joints[joint] - follower.last_target) * progress;
            const glm::mat4 pull =
                (target - follower.place) * (omega * omega) - follower.velocity * (2 * damping * omega);
            follower.velocity += pull * kSeconds;
            lag_[joint] = follower.place - target;
            follower.place += follower.velocity * kSeconds;
        }
    }
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        followers_[joint].last_target = joints[joint];
    }
}

}  // namespace floof
