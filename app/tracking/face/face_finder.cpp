#include "tracking/face/face_finder.h"

#include <algorithm>

#include "tracking/head_angles.h"

namespace floof {
namespace {

glm::vec2 size_of(const Picture& picture) {
    return {picture.width, picture.height};
}

/// The detector is at its best when a face spans a third of its view.
Region surroundings(const Region& face) {
    return {face.centre, 2.5F * face.side};
}

}  // namespace

FaceFrame FaceFinder::find(const Picture& picture, double time) {
    Landmarks landmarks = follow(picture, time);
    if (landmarks.empty()) {
        landmarks = search(picture, time);
    }
    const std::optional<HeadPose> pose =
        landmarks.empty() ? std::nullopt : fit_head_pose(model_.canonical, landmarks, size_of(picture));
    if (!pose) {
        state_.held.reset();
        return {.time = time};
    }
    state_.held = region_around(landmarks);
    state_.subject.follow(*state_.held, time);
    return {.time = time,
            .found = true,
            .head = to_head_angles(pose->rotation),
            .position = pose->position,
            .shapes =
                model_.shapes ? infer_shapes(*model_.shapes, landmarks) : state_.measurer.measure(pose->upright_points),
            .landmarks = {landmarks.begin(), landmarks.end()}};
}

Landmarks FaceFinder::follow(const Picture& picture, double time) {
    constexpr double kSecondsBetweenLooks = 0.5;
    if (!state_.held) {
        return {};
    }
    if (state_.subject.has_stand_in() && time >= state_.next_look_for_subject) {
        state_.next_look_for_subject = time + kSecondsBetweenLooks;
        const auto faces = detect_faces(model_.detector, picture, surroundings(*state_.subject.last_place()));
        if (Landmarks subject = take_up(picture, state_.subject.find_returned(faces, *state_.held)); !subject.empty()) {
            return subject;
        }
    }
    return find_landmarks(model_.mesh, picture, *state_.held);
}

/// Looks at the whole picture, and then closer at one part of it, for a face too small to show in the whole.
Landmarks FaceFinder::search(const Picture& picture, double time) {
    const auto look_in = [&](const Region& area) {
        return take_up(picture, state_.subject.choose(detect_faces(model_.detector, picture, area), time));
    };
    Landmarks landmarks =
        look_in({size_of(picture) / 2.0F, static_cast<float>(std::max(picture.width, picture.height))});
    return landmarks.empty() ? look_in(next_close_look(picture)) : landmarks;
}

/// The detector's box is rough, so a second pass starts from the landmarks' own.
Landmarks FaceFinder::take_up(const Picture& picture, const std::optional<Region>& detected) {
    const Landmarks rough = detected ? find_landmarks(model_.mesh, picture, *detected) : Landmarks();
    return rough.empty() ? Landmarks() : find_landmarks(model_.mesh, picture, region_around(rough));
}

/// Every other look is where the subject was; the rest go round the picture, starting from its middle.
Region FaceFinder::next_close_look(const Picture& picture) {
    static constexpr glm::vec2 kTour[] = {{0.5F, 0.5F}, {0, 0}, {1, 0}, {0.5F, 0}, {0, 1}, {1, 1}, {0.5F, 1}};
    const unsigned look = state_.close_looks++;
    const std::optional<Region>& place = state_.subject.last_place();
    if (place && look % 2 == 0) {
        return surroundings(*place);
    }
    const float side = static_cast<float>(std::max(picture.width, picture.height)) / 2;
    return {side / 2 + kTour[look % std::size(kTour)] * (size_of(picture) - side), side};
}

}  // namespace floof
