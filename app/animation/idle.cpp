#include "animation/idle.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace floof {
namespace {

constexpr double kHoldSeconds = 0.3;  // Rides out a hand passing the face.
constexpr double kEaseOutSeconds = 0.9;
constexpr double kEaseBackSeconds = 0.35;

float wave(double time, double period) {
    return static_cast<float>(std::sin(2 * std::numbers::pi * time / period));
}

/// One blink in each slot of time, at a moment that the golden ratio scatters.
float blink(double time) {
    constexpr double kSlot = 3.8;
    constexpr double kBlinkSeconds = 0.24;
    const double slot = std::floor(time / kSlot);
    const double start = slot * kSlot + 1 + 2 * glm::fract(slot * std::numbers::phi);
    const double progress = std::clamp((time - start) / kBlinkSeconds, 0.0, 1.0);
    return static_cast<float>(glm::smoothstep(0.0, 0.3, progress) - glm::smoothstep(0.5, 1.0, progress));
}

}  // namespace

Performance idle_performance(double time) {
    Performance idle;
    idle.head = to_rotation({.yaw = 3 * wave(time, 9.7) + wave(time, 4.3),
                             .pitch = 1.2F * wave(time, 3.9),
                             .roll = 1.5F * wave(time, 7.1)});
    idle.shapes[Shape::kEyeBlinkLeft] = idle.shapes[Shape::kEyeBlinkRight] = blink(time);
    return idle;
}

Performance IdleBlend::update(const FaceFrame& face, double time, bool idle_blinks) {
    if (!last_time_ || time < *last_time_) {
        tracking_ = face.found;
        changed_at_ = time - kEaseBackSeconds;
        fade_start_ = time;
        fade_seconds_ = 0;
    } else if (face.found != tracking_) {
        tracking_ = face.found;
        fade_from_ = shown_;
        fade_start_ = *last_time_ + (tracking_ ? 0 : kHoldSeconds);
        // A face that was gone for a frame or two has not moved far, and needs no slow return.
        fade_seconds_ = tracking_ ? std::min(kEaseBackSeconds, 2 * (time - changed_at_)) : kEaseOutSeconds;
        changed_at_ = *last_time_;
    }
    last_time_ = time;
    Performance goal = tracking_ ? to_performance(face) : idle_performance(time);
    if (!tracking_ && !idle_blinks) {
        goal.shapes = {};
    }
    const double share = fade_seconds_ > 0 ? glm::smoothstep(0.0, fade_seconds_, time - fade_start_) : 1;
    shown_ = share < 1 ? mix(fade_from_, goal, static_cast<float>(share)) : goal;
    return shown_;
}

}  // namespace floof
