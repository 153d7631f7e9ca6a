#pragma once

#include "animation/animator.h"
#include "support/avatars.h"

namespace floof::test {

/// Node 1 is the hips and node 4 the head. It has eyes, a nose, an ear and a tail.
inline GlbBuilder creature() {
    GlbBuilder model(card());
    const int hips = model.node("Hips", -1, {0, 1, 0});
    const int head = add_chain(model, hips, {"Spine", "Neck", "Head"}, {0, 0.2F, 0});
    model.node("Nose", head, {0, 0, 1});
    model.node("LeftPupil", model.node("LeftEye", head, {0.03F, 0.05F, 0.1F}), {0, 0, 1});
    model.node("RightPupil", model.node("RightEye", head, {-0.03F, 0.05F, 0.1F}), {0, 0, 1});
    add_chain(model, head, {"LeftEar1", "LeftEar2", "LeftEar3"}, {0.05F, 0.1F, 0});
    bind_to_all(model, add_chain(model, hips, {"Tail1", "Tail2", "Tail3", "Tail4"}, {0, 0, -0.15F}));
    return model;
}

inline FaceFrame face(const HeadAngles& head, std::initializer_list<std::pair<Shape, float>> shapes = {}) {
    FaceFrame frame{.found = true, .head = head};
    for (const auto& [shape, weight] : shapes) {
        frame.shapes[shape] = weight;
    }
    return frame;
}

inline glm::vec3 direction(const Avatar& avatar, const Pose& pose, std::string_view from, std::string_view to) {
    return glm::normalize(place_of(avatar, pose, to) - place_of(avatar, pose, from));
}

}  // namespace floof::test
