#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "core/image.h"

namespace floof {

/// How far round each island of a layout its paint is carried on, in texels, so that filtering shows no seam.
inline constexpr int kGutter = 4;

/// The longest side of a painted mask.
inline constexpr int kLargestPaintedMask = 4096;

/// A texel, and the point of a triangle that it stands for.
struct Texel {
    std::uint32_t index = 0;  ///< Row times width, plus column.
    std::uint16_t second = 0;
    std::uint16_t third = 0;

    glm::vec3 weights() const {
        const glm::vec2 others = glm::vec2(second, third) / 65535.0F;
        return {1 - others.x - others.y, others};
    }
};

/// Which texels of a picture belong to which triangle. A texel in a gutter stands for the nearest point of an edge.
class TexelMap {
public:
    /// `corners` are three UVs for each triangle. What lies outside 0..1 is left out.
    TexelMap(std::span<const glm::vec2> corners, glm::ivec2 size);

    std::span<const Texel> of(std::size_t triangle) const {
        return std::span(texels_).subspan(starts_[triangle], starts_[triangle + 1] - starts_[triangle]);
    }

    /// Of the texels whose centres lie in a triangle, the share that lie well inside another one too.
    float overlap() const { return overlap_; }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Texel> texels_;
    float overlap_ = 0;
};

/// Smoothed and repeating, as the GPU reads a mask; 0..1.
glm::vec4 sample_image(const Image& image, glm::vec2 uv);

void store_texel(Image& image, std::size_t index, const glm::vec4& value);
glm::vec4 load_texel(const Image& image, std::size_t index);

/// By sample_image(), so it suits enlarging, and shrinking to a half.
Image resized(const Image& image, glm::ivec2 size);

/// A mask that changes nothing.
Image plain_mask(glm::ivec2 size);

/// The value at a point of a triangle, from those at its three corners.
template <typename Value>
Value blend_corners(const Value* corners, const glm::vec3& weights) {
    return corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
}

}  // namespace floof
