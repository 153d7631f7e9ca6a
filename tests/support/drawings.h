#pragma once

#include <algorithm>
#include <array>
#include <glm/glm.hpp>

#include "core/image.h"

namespace floof::test {

using Rgba = std::array<std::uint8_t, 4>;

inline constexpr Rgba kOrange = {230, 130, 40, 255};
inline constexpr Rgba kInk = {20, 10, 10, 255};
inline constexpr Rgba kWhite = {250, 250, 250, 255};
inline constexpr Rgba kPink = {240, 60, 150, 255};

inline Rgba rgba_at(const Image& image, int x, int y) {
    Rgba colour;
    std::copy_n(image.pixel(x, y), 4, colour.begin());
    return colour;
}

inline void paint_oval(Image& image, glm::vec2 centre, glm::vec2 radii, const Rgba& colour) {
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (glm::length((glm::vec2(x, y) + 0.5F - centre) / radii) < 1) {
                std::ranges::copy(colour, image.pixel(x, y));
            }
        }
    }
}

/// 256x256, with a disc of radius 100 in the middle, on clear black.
inline Image disc(const Rgba& colour = kOrange) {
    Image image = Image::blank(256, 256);
    paint_oval(image, {128, 128}, {100, 100}, colour);
    return image;
}

/// The disc with eyes at (92, 105) and (164, 105), and a mouth at (128, 170).
inline Image face(bool talking = false, bool blinking = false) {
    Image image = disc();
    for (const float x : {92.0F, 164.0F}) {
        paint_oval(image, {x, 105}, {16, blinking ? 2 : 18}, blinking ? kInk : kWhite);
        paint_oval(image, {x, 105}, {6, blinking ? 2 : 7}, kInk);
    }
    paint_oval(image, {128, 170}, {28, talking ? 14 : 1.5F}, talking ? kPink : kInk);
    return image;
}

/// How many pixels `counts(x, y, colour)` holds for.
template <typename Counts>
int count_pixels(const Image& image, const Counts& counts) {
    int count = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            count += counts(x, y, rgba_at(image, x, y)) ? 1 : 0;
        }
    }
    return count;
}

inline int count_colour(const Image& image, const Rgba& colour) {
    return count_pixels(image, [&](int /*x*/, int /*y*/, const Rgba& each) { return each == colour; });
}

}  // namespace floof::test
