#include "output/pixels.h"

#include <stb_image_resize.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "core/error.h"
#include "core/srgb_tables.h"

namespace floof {
namespace {

/// Scales the middle `part` of one picture into the middle `room` of another.
void scale(const Image& from, glm::ivec2 part, Image& to, glm::ivec2 room) {
    const glm::ivec2 source = (size_of(from) - part) / 2;
    const glm::ivec2 target = (size_of(to) - room) / 2;
    constexpr int kAlphaChannel = 3;
    if (stbir_resize_uint8_srgb(from.pixel(source.x, source.y), part.x, part.y, from.width * 4,
                                to.pixel(target.x, target.y), room.x, room.y, to.width * 4, 4, kAlphaChannel, 0) == 0) {
        fail("there is no memory to scale a picture to {}x{}; choose a smaller size", to.width, to.height);
    }
}

/// The largest size of this shape that `room` holds.
glm::ivec2 largest_within(glm::ivec2 shape, glm::ivec2 room) {
    const glm::dvec2 ratio = glm::dvec2(room) / glm::dvec2(shape);
    return glm::clamp(glm::ivec2(glm::round(glm::dvec2(shape) * std::min(ratio.x, ratio.y))), glm::ivec2(1), room);
}

}  // namespace

void premultiply(Image& image) {
    for (std::uint8_t *pixel = image.rgba.data(), *end = pixel + image.rgba.size(); pixel != end; pixel += 4) {
        const unsigned alpha = pixel[3];
        for (int channel = 0; channel < 3 && alpha != 255; ++channel) {
            pixel[channel] = static_cast<std::uint8_t>((pixel[channel] * alpha + 127) / 255);
        }
    }
}

void lay_over(Image& image, const Image& background) {
    static const SrgbTables tables;
    const std::uint8_t* back = background.rgba.data();
    for (std::uint8_t *pixel = image.rgba.data(), *end = pixel + image.rgba.size(); pixel != end;
         pixel += 4, back += 4) {
        const unsigned alpha = std::exchange(pixel[3], 255);
        if (alpha == 0) {
            std::copy_n(back, 4, pixel);
        } else if (alpha != 255) {
            for (int channel = 0; channel < 3; ++channel) {
                pixel[channel] = tables.mix(pixel[channel], back[channel], alpha);
            }
        }
    }
}

Image fitted(const Image& image, glm::ivec2 size) {
    Image result = Image::blank(size.x, size.y);
    const glm::ivec2 excess = size_of(image) - size;
    if (excess.y == 0 && excess.x == 1) {  // An odd width made even, which is not worth blurring the picture for.
        for (int y = 0; y < size.y; ++y) {
            std::copy_n(image.pixel(0, y), size.x * 4, result.pixel(0, y));
        }
    } else {
        scale(image, size_of(image), result, largest_within(size_of(image), size));
    }
    return result;
}

Image covering(const Image& image, glm::ivec2 size) {
    if (size_of(image) == size) {
        return image;
    }
    Image result = Image::blank(size.x, size.y);
    scale(image, largest_within(size, size_of(image)), result, size);
    return result;
}

void swap_red_and_blue(Image& image) {
    for (std::uint8_t *pixel = image.rgba.data(), *end = pixel + image.rgba.size(); pixel != end; pixel += 4) {
        std::swap(pixel[0], pixel[2]);
    }
}

std::vector<std::uint8_t> to_yuyv(const Image& image) {
    // BT.601's weights, scaled to 219 steps of luma and 224 of chroma, in 16-bit fixed point.
    const auto luma = [](const std::uint8_t* pixel) {
        return 16 + ((16829 * pixel[0] + 33039 * pixel[1] + 6416 * pixel[2] + 32768) >> 16);
    };
    std::vector<std::uint8_t> bytes(image.rgba.size() / 2);
    const std::uint8_t* pair = image.rgba.data();
    for (std::uint8_t *out = bytes.data(), *end = out + bytes.size(); out != end; out += 4, pair += 8) {
        const int red = pair[0] + pair[4];
        const int green = pair[1] + pair[5];
        const int blue = pair[2] + pair[6];
        out[0] = luma(pair);
        out[1] = 128 + ((-9714 * red - 19070 * green + 28784 * blue + 65536) >> 17);
        out[2] = luma(pair + 4);
        out[3] = 128 + ((28784 * red - 24103 * green - 4681 * blue + 65536) >> 17);
    }
    return bytes;
}

std::vector<Patch> visible_patches(const Image& image, int rows) {
    std::vector<Patch> patches;
    for (int first = 0; first < image.height; first += rows) {
        glm::ivec2 low = size_of(image);
        glm::ivec2 high(0);
        for (int y = first; y < std::min(first + rows, image.height); ++y) {
            const std::uint8_t* alphas = image.pixel(0, y) + 3;
            const auto is_clear = [&](int x) { return alphas[std::ptrdiff_t{4} * x] == 0; };
            int left = 0;
            int right = image.width;
            while (left < right && is_clear(left)) {
                ++left;
            }
            while (left < right && is_clear(right - 1)) {
                --right;
            }
            if (left < right) {
                low = glm::min(low, {left, y});
                high = glm::max(high, {right, y + 1});
            }
        }
        if (high.y > 0) {
            patches.push_back({low, high - low});
        }
    }
    return patches;
}

}  // namespace floof
