#pragma once

#include <cmath>
#include <glm/vec2.hpp>
#include <span>

#include "tracking/video/picture.h"

namespace floof {

/// A square of a picture, in pixels from its top left corner.
struct Region {
    glm::vec2 centre{0};
    float side = 0;
    float angle = 0;  ///< Radians, clockwise on the screen.

    glm::vec2 across() const { return side * glm::vec2(std::cos(angle), std::sin(angle)); }
    glm::vec2 down() const { return side * glm::vec2(-std::sin(angle), std::cos(angle)); }

    /// From 0..1 over the square.
    glm::vec2 to_picture(glm::vec2 point) const {
        return centre + (point.x - 0.5F) * across() + (point.y - 0.5F) * down();
    }
};

/// What a network expects of its picture.
struct CropFormat {
    int side = 0;
    float black = 0;             ///< White is 1.
    bool black_outside = false;  ///< Otherwise the picture's edge is stretched outward.
};

/// Samples `region` bilinearly into `rgb`, which holds side x side x 3 values.
void crop(const Picture& picture, const Region& region, const CropFormat& format, std::span<float> rgb);

}  // namespace floof
