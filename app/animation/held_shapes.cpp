#include "animation/held_shapes.h"

#include <algorithm>

namespace floof {

/// False if the name is not ARKit's.
bool HeldShapes::Changes::add(std::string_view name, float weight) {
    const std::vector<Shape> shapes = shapes_called(name);
    for (const Shape shape : shapes) {
        // Moods that fade into each other share shapes, which must not dip in between.
        raised[shape] = std::min(raised[shape] + std::max(weight, 0.0F), 1.0F);
        lowered[shape] = std::min(lowered[shape] + std::max(-weight, 0.0F), 1.0F);
    }
    return !shapes.empty();
}

ShapeWeights HeldShapes::Changes::applied_to(ShapeWeights shapes) const {
    for (std::size_t at = 0; at < kShapeCount; ++at) {
        shapes.values[at] = std::max(shapes.values[at] * (1 - lowered.values[at]), raised.values[at]);
    }
    return shapes;
}

void HeldShapes::hold(std::string_view name, float weight) {
    if (shown_.add(name, weight)) {
        return;
    }
    map_.activate_named(name, weight, mix_);
    for (const auto& [shape, share] : emotion_shapes(name)) {
        felt_.add(shape, share * std::max(weight, 0.0F));
    }
}

ShapeWeights HeldShapes::shown(const ShapeWeights& tracked) const {
    using enum Shape;
    ShapeWeights shapes = shown_.applied_to(tracked);
    shapes[kMouthClose] = std::min(shapes[kMouthClose], shapes[kJawOpen]);
    for (const auto& [wide, blink] : {std::pair(kEyeWideLeft, kEyeBlinkLeft), {kEyeWideRight, kEyeBlinkRight}}) {
        shapes[wide] = std::min(shapes[wide], 1 - shapes[blink]);
    }
    return shapes;
}

ShapeWeights HeldShapes::felt(const ShapeWeights& tracked) const {
    return felt_.applied_to(shown(tracked));
}

}  // namespace floof
