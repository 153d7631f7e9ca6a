#pragma once

#include <deque>
#include <glm/vec3.hpp>
#include <span>

#include "core/face_shapes.h"

namespace floof {

/// Blinks, jaw, smile, pucker and brows from distances between landmarks, for the model that has no shape network.
/// Faces differ more than expressions move them, so most distances count against their usual value for this face.
class ShapeMeasurer {
public:
    /// Takes each frame's HeadPose::upright_points. The weights have about the range of the shape network's, so that
    /// one calibration suits both.
    ShapeWeights measure(std::span<const glm::vec3> points);

    /// Of one half of the face, as shares of the distance between the outer eye corners.
    struct Distances {
        float eye_opening;  ///< This one as a share of the eye's own width.
        float inner_brow_height;
        float outer_brow_height;
        float mouth_width;
        float mouth_corner_height;
    };

private:
    std::array<std::deque<Distances>, 2> history_;  ///< Left, right.
};

}  // namespace floof
