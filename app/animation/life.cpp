#include "animation/life.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "animation/idle.h"

namespace floof {
namespace {

using enum Shape;

constexpr double kBreathSeconds = 4.2;
constexpr double kLongestStare = 9;  // Seconds without a blink, after which the tracker is taken to send none.

/// In -1..1. Irrational steps never repeat, and need no state.
glm::vec2 fixation(double slot) {
    return glm::vec2(2.0 * glm::fract(slot * glm::dvec2(std::numbers::phi, std::numbers::sqrt2) + 0.5) - 1.0) *
           glm::vec2(1, 0.5F);
}

/// Eyes jump and then rest, once in each slot of time.
glm::vec2 dart(double time) {
    constexpr double kSlot = 1.7;
    constexpr double kJumpSeconds = 0.05;
    const double slot = std::floor(time / kSlot);
    const double start = slot * kSlot + 0.1 + 1.3 * glm::fract(slot * std::numbers::e);
    return glm::mix(fixation(slot), fixation(slot + 1),
                    static_cast<float>(glm::smoothstep(0.0, kJumpSeconds, time - start)));
}

/// `glance` gives the weight for a range and for how far the eyes go that way.
template <typename Glance>
void add_look(const GazeRanges& ranges, const glm::vec2& gaze, ShapeWeights& shapes, const Glance& glance) {
    const auto add = [&](Shape shape, const GazeRange& range, float amount) {
        shapes[shape] = std::min(shapes[shape] + glance(range, std::max(amount, 0.0F)), 1.0F);
    };
    add(kEyeLookOutLeft, ranges.outward, gaze.x);
    add(kEyeLookInRight, ranges.inward, gaze.x);
    add(kEyeLookInLeft, ranges.inward, -gaze.x);
    add(kEyeLookOutRight, ranges.outward, -gaze.x);
    add(kEyeLookDownLeft, ranges.down, gaze.y);
    add(kEyeLookDownRight, ranges.down, gaze.y);
    add(kEyeLookUpLeft, ranges.up, -gaze.y);
    add(kEyeLookUpRight, ranges.up, -gaze.y);
}

}  // namespace

void Life::apply(const Liveliness& life, bool tracked, double time, Performance& performance) {
    ShapeWeights& shapes = performance.shapes;
    performance.body_follow = life.body_follow;
    performance.breath =
        life.breathing * static_cast<float>(1 - std::cos(2 * std::numbers::pi * time / kBreathSeconds)) / 2;

    if (!last_blink_ || time < *last_blink_ || !tracked ||
        std::max(shapes[kEyeBlinkLeft], shapes[kEyeBlinkRight]) > 0.4F) {
        last_blink_ = time;
    }
    if (life.auto_blink && time - *last_blink_ > kLongestStare) {
        for (const Shape lid : {kEyeBlinkLeft, kEyeBlinkRight}) {
            shapes[lid] = std::max(shapes[lid], idle_performance(time).shapes[lid]);
        }
    }

    if (!last_glance_ || time < *last_glance_ || performance.gaze != glm::vec2(0) || has_look_shapes(shapes)) {
        last_glance_ = time;
    }
    constexpr float kWidestDart = 0.25F;  // Of a full glance.
    const float size =
        kWidestDart * life.eye_darts * static_cast<float>(glm::smoothstep(1.0, 2.0, time - *last_glance_));
    add_look({}, size * dart(time), shapes, [](const GazeRange& /*range*/, float share) { return share; });
}

void look_with_shapes(const GazeRanges& ranges, Performance& performance) {
    add_look(ranges, performance.gaze, performance.shapes,
             [](const GazeRange& range, float degrees) { return degrees / range.degrees; });
}

}  // namespace floof
