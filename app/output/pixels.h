#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

#include "core/image.h"

namespace floof {

// Each takes sRGB pictures with straight alpha.

inline glm::ivec2 size_of(const Image& image) {
    return {image.width, image.height};
}

/// Multiplies the sRGB values by alpha, as compositors and video editors expect.
void premultiply(Image& image);

/// Blends in linear light. `background` is opaque, and of the same size.
void lay_over(Image& image, const Image& background);

/// Scales the whole picture to fit, with clear margins.
Image fitted(const Image& image, glm::ivec2 size);

/// Scales the picture to fill the size, and crops what is over.
Image covering(const Image& image, glm::ivec2 size);

/// RGBA to BGRA.
void swap_red_and_blue(Image& image);

/// Y0 Cb Y1 Cr for each pair of pixels, in BT.601's limited range. The width must be even.
std::vector<std::uint8_t> to_yuyv(const Image& image);

/// A part of a picture.
struct Patch {
    glm::ivec2 corner{0};
    glm::ivec2 size{0};
};

/// For each band of so many rows, the smallest rectangle that holds all of it that is not clear. Clear bands have none.
std::vector<Patch> visible_patches(const Image& image, int rows);

}  // namespace floof
