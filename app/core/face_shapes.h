#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace floof {

/// ARKit's shapes, in alphabetical order. Left and right are the face's own.
enum class Shape {
    kBrowDownLeft,
    kBrowDownRight,
    kBrowInnerUp,
    kBrowOuterUpLeft,
    kBrowOuterUpRight,
    kCheekPuff,
    kCheekSquintLeft,
    kCheekSquintRight,
    kEyeBlinkLeft,
    kEyeBlinkRight,
    kEyeLookDownLeft,
    kEyeLookDownRight,
    kEyeLookInLeft,
    kEyeLookInRight,
    kEyeLookOutLeft,
    kEyeLookOutRight,
    kEyeLookUpLeft,
    kEyeLookUpRight,
    kEyeSquintLeft,
    kEyeSquintRight,
    kEyeWideLeft,
    kEyeWideRight,
    kJawForward,
    kJawLeft,
    kJawOpen,
    kJawRight,
    kMouthClose,
    kMouthDimpleLeft,
    kMouthDimpleRight,
    kMouthFrownLeft,
    kMouthFrownRight,
    kMouthFunnel,
    kMouthLeft,
    kMouthLowerDownLeft,
    kMouthLowerDownRight,
    kMouthPressLeft,
    kMouthPressRight,
    kMouthPucker,
    kMouthRight,
    kMouthRollLower,
    kMouthRollUpper,
    kMouthShrugLower,
    kMouthShrugUpper,
    kMouthSmileLeft,
    kMouthSmileRight,
    kMouthStretchLeft,
    kMouthStretchRight,
    kMouthUpperUpLeft,
    kMouthUpperUpRight,
    kNoseSneerLeft,
    kNoseSneerRight,
    kTongueOut,
};

inline constexpr std::size_t kShapeCount = 52;

inline constexpr std::array<std::string_view, kShapeCount> kShapeNames = {
    "browDownLeft",      "browDownRight",      "browInnerUp",         "browOuterUpLeft",
    "browOuterUpRight",  "cheekPuff",          "cheekSquintLeft",     "cheekSquintRight",
    "eyeBlinkLeft",      "eyeBlinkRight",      "eyeLookDownLeft",     "eyeLookDownRight",
    "eyeLookInLeft",     "eyeLookInRight",     "eyeLookOutLeft",      "eyeLookOutRight",
    "eyeLookUpLeft",     "eyeLookUpRight",     "eyeSquintLeft",       "eyeSquintRight",
    "eyeWideLeft",       "eyeWideRight",       "jawForward",          "jawLeft",
    "jawOpen",           "jawRight",           "mouthClose",          "mouthDimpleLeft",
    "mouthDimpleRight",  "mouthFrownLeft",     "mouthFrownRight",     "mouthFunnel",
    "mouthLeft",         "mouthLowerDownLeft", "mouthLowerDownRight", "mouthPressLeft",
    "mouthPressRight",   "mouthPucker",        "mouthRight",          "mouthRollLower",
    "mouthRollUpper",    "mouthShrugLower",    "mouthShrugUpper",     "mouthSmileLeft",
    "mouthSmileRight",   "mouthStretchLeft",   "mouthStretchRight",   "mouthUpperUpLeft",
    "mouthUpperUpRight", "noseSneerLeft",      "noseSneerRight",      "tongueOut"};

constexpr std::string_view shape_name(Shape shape) {
    return kShapeNames[static_cast<std::size_t>(shape)];
}

/// Takes ARKit's own spelling only.
constexpr std::optional<Shape> find_shape(std::string_view name) {
    for (std::size_t index = 0; index < kShapeCount; ++index) {
        if (kShapeNames[index] == name) {
            return static_cast<Shape>(index);
        }
    }
    return std::nullopt;
}

/// A weight, 0..1, for each shape.
struct ShapeWeights {
    std::array<float, kShapeCount> values{};

    float& operator[](Shape shape) { return values[static_cast<std::size_t>(shape)]; }
    float operator[](Shape shape) const { return values[static_cast<std::size_t>(shape)]; }
};

}  // namespace floof
