#pragma once

#include <array>
#include <glm/gtc/type_precision.hpp>
#include <vector>

#include "core/image.h"
#include "render/skin/surface_geometry.h"

namespace floof {

/// The least fur that a mask allows in each small square of it, for searching it quickly.
class MaskFloor {
public:
    MaskFloor() = default;
    explicit MaskFloor(const Image& mask);

    /// After the rows from `first_row` up to `end_row` have changed.
    void update(const Image& mask, int first_row, int end_row);

    /// Whether the mask's length and its density are both at least `least`, of 255, all over a triangle of UVs.
    /// False if that would take too long to find out.
    bool allows(const Image& mask, const std::array<glm::vec2, 3>& uvs, int least) const;

private:
    static constexpr int kSquare = 4;  ///< In texels.

    glm::ivec2 size_{0};
    std::vector<std::uint8_t> least_;
};

/// What a mask and a groom come to on one surface.
struct MaskCover {
    /// `mask` and `floor` are null if there is no mask.
    MaskCover(const SurfaceGeometry& geometry, const Image* mask, const MaskFloor* floor, int uv_set);

    std::vector<glm::u8vec4> vertex_masks;  ///< With those of the refined coat.
    /// The coat's triangles, and then those of each simpler level. Each set starts with those that are furred all over,
    /// so that none of their skin shows bare.
    std::vector<std::uint32_t> indices;
    std::vector<std::size_t> covered_counts;  ///< By set.
};

}  // namespace floof
