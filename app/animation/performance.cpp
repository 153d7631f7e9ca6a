#include "animation/performance.h"

#include <algorithm>
#include <cmath>

namespace floof {
namespace {

float within(float value, float least, float most) {
    return std::isfinite(value) ? std::clamp(value, least, most) : 0;
}

/// Trackers give mixes that no face can make, and in which morphs would cross the lips or hold a shut eye ajar.
void resolve_conflicts(ShapeWeights& shapes) {
    using enum Shape;
    shapes[kMouthClose] = std::min(shapes[kMouthClose], shapes[kJawOpen]);
    shapes[kEyeWideLeft] *= 1 - shapes[kEyeBlinkLeft];
    shapes[kEyeWideRight] *= 1 - shapes[kEyeBlinkRight];
}

}  // namespace

Performance to_performance(const FaceFrame& face) {
    const auto angle = [](float degrees) { return within(std::remainder(degrees, 360.0F), -90, 90); };
    Performance performance{.head = to_rotation({angle(face.head.yaw), angle(face.head.pitch), angle(face.head.roll)})};
    for (int axis = 0; face.position && axis < 3; ++axis) {
        performance.position[axis] = within((*face.position)[axis], -1, 1);
    }
    std::ranges::transform(face.shapes.values, performance.shapes.values.begin(),
                           [](float weight) { return within(weight, 0, 1); });
    resolve_conflicts(performance.shapes);
    return performance;
}

glm::quat to_rotation(const HeadAngles& angles) {
    return glm::angleAxis(glm::radians(angles.yaw), glm::vec3(0, 1, 0)) *
           glm::angleAxis(glm::radians(angles.pitch), glm::vec3(1, 0, 0)) *
           glm::angleAxis(glm::radians(angles.roll), glm::vec3(0, 0, 1));
}

Performance mix(const Performance& from, const Performance& to, float share) {
    Performance mixed{glm::slerp(from.head, to.head, share), glm::mix(from.position, to.position, share), {}};
    std::ranges::transform(from.shapes.values, to.shapes.values, mixed.shapes.values.begin(),
                           [&](float a, float b) { return std::lerp(a, b, share); });
    return mixed;
}

}  // namespace floof
