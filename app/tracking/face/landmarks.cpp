#include "tracking/face/landmarks.h"

#include <algorithm>

#include "core/transform.h"
#include "tracking/face/detector.h"

namespace floof {
namespace {

constexpr int kRightEyeOuter = 33;
constexpr int kLeftEyeOuter = 263;

/// The landmarks that the shape network reads, in its order.
constexpr std::array<int, kShapeInputPoints> kShapeInputs = {
    0,   1,   4,   5,   6,   7,   8,   10,  13,  14,  17,  21,  33,  37,  39,  40,  46,  52,  53,  54,  55,
    58,  61,  63,  65,  66,  67,  70,  78,  80,  81,  82,  84,  87,  88,  91,  93,  95,  103, 105, 107, 109,
    127, 132, 133, 136, 144, 145, 146, 148, 149, 150, 152, 153, 154, 155, 157, 158, 159, 160, 161, 162, 163,
    168, 172, 173, 176, 178, 181, 185, 191, 195, 197, 234, 246, 249, 251, 263, 267, 269, 270, 276, 282, 283,
    284, 285, 288, 291, 293, 295, 296, 297, 300, 308, 310, 311, 312, 314, 317, 318, 321, 323, 324, 332, 334,
    336, 338, 356, 361, 362, 365, 373, 374, 375, 377, 378, 379, 380, 381, 382, 384, 385, 386, 387, 388, 389,
    390, 397, 398, 400, 402, 405, 409, 415, 454, 466, 468, 469, 470, 471, 472, 473, 474, 475, 476, 477};

}  // namespace

Landmarks find_landmarks(inference::Network& mesh, const Picture& picture, const Region& region) {
    const int side = mesh.input_dimensions()[1];
    crop(picture, region, {.side = side}, mesh.input());
    mesh.run();
    const std::span<const float> values = mesh.outputs()[0];
    const float presence = mesh.outputs()[1][0];
    const auto plausible = [&](float value) { return std::abs(value) < 4.0F * static_cast<float>(side); };
    if (!(presence >= 0) || !std::ranges::all_of(values, plausible)) {
        return {};
    }
    const float scale = 1 / static_cast<float>(side);
    const glm::vec2 corner = region.to_picture({0, 0});
    const glm::vec2 across = region.across() * scale;
    const glm::vec2 down = region.down() * scale;
    Landmarks landmarks;
    landmarks.reserve(values.size() / 3);
    for (std::size_t at = 0; at < values.size(); at += 3) {
        landmarks.emplace_back(corner + values[at] * across + values[at + 1] * down,
                               values[at + 2] * region.side * scale);
    }
    return landmarks;
}

Region region_around(const Landmarks& landmarks) {
    Bounds bounds;
    for (const glm::vec3& point : landmarks) {
        bounds.add(point);
    }
    const glm::vec3 between_eyes = landmarks[kLeftEyeOuter] - landmarks[kRightEyeOuter];
    return {bounds.centre(), kCropMargin * std::max(bounds.size().x, bounds.size().y),
            std::atan2(between_eyes.y, between_eyes.x)};
}

ShapeWeights infer_shapes(inference::Network& shapes, const Landmarks& landmarks) {
    auto input = shapes.input().begin();
    for (const int point : kShapeInputs) {
        *input++ = landmarks[point].x;
        *input++ = landmarks[point].y;
    }
    shapes.run();
    // The first output is "neutral"; the rest are in Shape's order, and stop short of tongueOut.
    ShapeWeights weights;
    std::ranges::transform(shapes.outputs()[0].subspan(1), weights.values.begin(),
                           [](float weight) { return weight > 0 ? std::min(weight, 1.0F) : 0.0F; });
    return weights;
}

}  // namespace floof
