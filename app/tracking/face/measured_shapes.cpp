#include "tracking/face/measured_shapes.h"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "tracking/quantile.h"

namespace floof {
namespace {

using Distances = ShapeMeasurer::Distances;

/// Half a minute, at a camera's usual rate.
constexpr std::size_t kRememberedFrames = 900;

constexpr int kNoseBase = 2;
constexpr int kUpperLipInside = 13;
constexpr int kLowerLipInside = 14;

/// The mesh's points, and the shapes, of one half of the face.
struct Half {
    int eye_inner, eye_outer;
    std::array<int, 3> upper_lid, lower_lid;
    int brow_inner, brow_outer, mouth_corner;
    Shape blink, brow_down, brow_up, smile;
};

using enum Shape;
constexpr std::array<Half, 2> kHalves = {{
    {362,
     263,
     {385, 386, 387},
     {380, 374, 373},
     336,
     334,
     291,
     kEyeBlinkLeft,
     kBrowDownLeft,
     kBrowOuterUpLeft,
     kMouthSmileLeft},
    {133,
     33,
     {158, 159, 160},
     {153, 145, 144},
     107,
     105,
     61,
     kEyeBlinkRight,
     kBrowDownRight,
     kBrowOuterUpRight,
     kMouthSmileRight},
}};

/// Depth is the mesh's least sure coordinate, so it is left out.
float width(std::span<const glm::vec3> points, int a, int b) {
    return std::max(glm::distance(glm::vec2(points[a]), glm::vec2(points[b])), 1e-3F);
}

float eye_span(std::span<const glm::vec3> points) {
    return width(points, kHalves[0].eye_outer, kHalves[1].eye_outer);
}

Distances distances_of(std::span<const glm::vec3> points, const Half& half) {
    const auto height = [&](int above, int below) { return points[above].y - points[below].y; };
    float opening = 0;
    for (std::size_t pair = 0; pair < half.upper_lid.size(); ++pair) {
        opening += height(half.upper_lid[pair], half.lower_lid[pair]) / half.upper_lid.size();
    }
    const float span = eye_span(points);
    return {opening / width(points, half.eye_inner, half.eye_outer), height(half.brow_inner, half.eye_inner) / span,
            height(half.brow_outer, half.eye_outer) / span,
            width(points, kHalves[0].mouth_corner, kHalves[1].mouth_corner) / span,
            height(half.mouth_corner, kNoseBase) / span};
}

/// 0 up to `start`, and 1 from `full`.
float ramp(float value, float start, float full) {
    return std::clamp((value - start) / (full - start), 0.0F, 1.0F);
}

}  // namespace

// The eye and jaw ramps follow the shape network's weights on the same clips; the rest are set above the movement
// that speech alone causes.
ShapeWeights ShapeMeasurer::measure(std::span<const glm::vec3> points) {
    constexpr float kNarrowestOpenEye = 0.22F;
    ShapeWeights weights;
    for (std::size_t side = 0; side < kHalves.size(); ++side) {
        const Half& half = kHalves[side];
        std::deque<Distances>& history = history_[side];
        if (history.size() == kRememberedFrames) {
            history.pop_front();
        }
        const Distances now = history.emplace_back(distances_of(points, half));
        const auto change = [&](float Distances::* distance) {
            return now.*distance - quantile(history, 0.5F, distance);
        };

        // This mesh's lids never meet: a blink takes about a third off the opening.
        const float open_eye = std::max(quantile(history, 0.6F, &Distances::eye_opening), kNarrowestOpenEye);
        weights[half.blink] = ramp(1 - now.eye_opening / open_eye, 0.04F, 0.45F);

        const float inner_brow = change(&Distances::inner_brow_height);
        weights[half.brow_down] = ramp(-inner_brow, 0.01F, 0.045F);
        weights[kBrowInnerUp] += ramp(inner_brow, 0.012F, 0.06F) / 2;
        weights[half.brow_up] = ramp(change(&Distances::outer_brow_height), 0.012F, 0.06F);

        const float widening = change(&Distances::mouth_width);
        weights[half.smile] = ramp(widening + change(&Distances::mouth_corner_height), 0.05F, 0.2F);
        weights[kMouthPucker] = ramp(-widening, 0.02F, 0.09F);
    }
    weights[kJawOpen] = ramp((points[kUpperLipInside].y - points[kLowerLipInside].y) / eye_span(points), 0.01F, 0.42F);
    return weights;
}

}  // namespace floof
