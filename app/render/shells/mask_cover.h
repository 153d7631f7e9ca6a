#pragma once

#include <glm/gtc/type_precision.hpp>
#include <vector>

#include "core/image.h"
#include "render/skin/surface_geometry.h"

namespace floof {

/// The least fur that a mask allows in each small square of it.
class MaskFloor {
public:
    MaskFloor() = default;
    explicit MaskFloor(const Image& mask);

    /// After the rows from `first_row` up to `end_row` have changed.
    void update(const Image& mask, int first_row, int end_row);

    /// 0 to 1. It is never more than the mask's length or its density anywhere in the box, which is in UV.
    float least_in(glm::vec2 low, glm::vec2 high) const;

private:
    static constexpr int kSquare = 4;  ///< In texels.

    glm::ivec2 mask_size_{0};
    glm::ivec2 size_{0};
    std::vector<std::uint8_t> least_;
};

/// What a mask and a groom come to on one surface.
struct MaskCover {
    /// `mask` and `floor` are null if there is no mask.
    MaskCover(const SurfaceGeometry& geometry, const Image* mask, const MaskFloor* floor, int uv_set);

    std::vector<glm::u8vec4> vertex_masks;  ///< With those of the refined coat.
    /// The surface's triangles. The first `covered_count` are furred all over, so none of their skin shows bare.
    std::vector<std::uint32_t> indices;
    std::size_t covered_count = 0;
};

}  // namespace floof
