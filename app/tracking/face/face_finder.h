#pragma once

#include <optional>

#include "core/face_frame.h"
#include "tracking/face/face_model.h"
#include "tracking/face/measured_shapes.h"
#include "tracking/face/subject.h"

namespace floof {

/// Follows one face through the pictures of a video, and measures it.
class FaceFinder {
public:
    explicit FaceFinder(FaceModel model) : model_(std::move(model)) {}

    std::string_view model_name() const { return model_.name(); }

    /// The raw face in the next picture, which was taken at `time` seconds.
    FaceFrame find(const Picture& picture, double time);

    /// For when the next picture has nothing to do with the last.
    void forget() { state_ = {}; }

private:
    Landmarks follow(const Picture& picture, double time);
    Landmarks search(const Picture& picture, double time);
    Landmarks take_up(const Picture& picture, const std::optional<Region>& detected);
    Region next_close_look(const Picture& picture);

    struct State {
        Subject subject;
        ShapeMeasurer measurer;
        std::optional<Region> held;
        unsigned close_looks = 0;
        double next_look_for_subject = 0;
    };

    FaceModel model_;
    State state_;
};

}  // namespace floof
