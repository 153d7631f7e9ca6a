#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <vector>

#include "core/image.h"

namespace floof {

/// What was painted on one vertex.
struct GroomPoint {
    glm::vec2 comb{0};  ///< Along the tangent and the binormal, -1..1, before the direction multiplier.
    float length = 1;
    float strand_density = 1;  ///< Multiplies the density map.
    float strand_height = 1;   ///< Multiplies the height map.

    bool operator==(const GroomPoint&) const = default;
};

/// The user's grooming of one surface. It belongs to the avatar, so it stays when the preset changes.
struct SurfaceGroom {
    /// One for each of the surface's vertices, in place of the comb and length in its vertex colours; or none.
    std::vector<GroomPoint> points;
    std::shared_ptr<const Image> mask;  ///< The painted mask, if any, with the channels of `shell.mask`.
};

/// By surface; null where nothing was groomed. A groom is never changed once it is shared.
using Grooms = std::vector<std::shared_ptr<const SurfaceGroom>>;

}  // namespace floof
