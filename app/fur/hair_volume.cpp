#include "fur/hair_volume.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

namespace floof {
namespace {

constexpr std::uint8_t kMiddleTone = 128;

std::uint8_t to_byte(float unit) {
    return static_cast<std::uint8_t>(std::min(unit, 1.0F) * 255 + 0.5F);  // NOLINT(bugprone-incorrect-roundings): >= 0
}

Image empty_image(int width, int height) {
    Image image = Image::blank(width, height);
    for (std::size_t tone = 1; tone < image.rgba.size(); tone += 2) {
        image.rgba[tone] = kMiddleTone;
    }
    return image;
}

/// Adds `amount` of a hair to a pair of channels: the quantity so far and its mean tone.
void deposit(std::uint8_t* channels, float amount, float tone) {
    const float before = static_cast<float>(channels[0]) / 255;
    const float share = amount / (before + amount);
    channels[0] = to_byte(before + amount);
    channels[1] = to_byte((1 - share) * static_cast<float>(channels[1]) / 255 + share * tone);
}

/// How much of the band from `bottom` to `bottom + height` the hair reaches through.
float reach(const Hair& hair, float bottom, float height) {
    return std::clamp((hair.length - bottom) / height, 0.0F, 1.0F);
}

void draw_cross_sections(std::span<const Hair> hairs, int slice, int channel, Image& image) {
    constexpr float kHeight = 1.0F / kVolumeSlices;
    const float bottom = static_cast<float>(slice) * kHeight;
    for (const Hair& hair : hairs) {
        const float present = reach(hair, bottom, kHeight);
        if (present == 0) {
            continue;
        }
        const float along = (bottom + present * kHeight / 2) / hair.length;
        const float thickness = hair.thickness(along);
        // A hair blocks sideways rays in proportion to its thickness, however thin it is beside a texel.
        const float radius = std::max(thickness * kTexelsPerHair / 2, 0.75F);
        const float area =
            std::numbers::pi_v<float> * (radius * radius + 1.0F / 12) / (kTexelsPerHair * kTexelsPerHair);
        const float extinction = present * thickness / area / kMostExtinction;
        const glm::vec2 centre = hair.place(along) * static_cast<float>(kTexelsPerHair) + (kVolumeSide - 0.5F);
        const float outer = radius + 0.5F;
        for (int y = static_cast<int>(centre.y - outer) + 1; y <= static_cast<int>(centre.y + outer); ++y) {
            for (int x = static_cast<int>(centre.x - outer) + 1; x <= static_cast<int>(centre.x + outer); ++x) {
                const glm::vec2 offset = glm::vec2(x, y) - centre;
                const float inside = std::min(outer - std::sqrt(offset.x * offset.x + offset.y * offset.y), 1.0F);
                if (inside * extinction > 0) {
                    deposit(image.pixel(x & (kVolumeSide - 1), y & (kVolumeSide - 1)) + channel, inside * extinction,
                            hair.tone);
                }
            }
        }
    }
}

/// Halves a level. A plain average would thicken the coat: it spreads what a dense tuft wastes over the gaps.
Image shrink(const Image& fine) {
    const float texel = static_cast<float>(kTileHairs) / static_cast<float>(fine.width);
    // Beyond a few hairs, a ray has moved to another height, and the gaps that it met no longer line up.
    const float depth_per_byte = std::min(texel, 4.0F) * kMostExtinction / 255;
    std::array<float, 511> transmittance{};
    for (std::size_t sum = 0; sum < transmittance.size(); ++sum) {
        transmittance[sum] = std::exp(-depth_per_byte * static_cast<float>(sum));
    }

    Image coarse = empty_image(fine.width / 2, fine.height / 2);
    for (int y = 0; y < coarse.height; ++y) {
        for (int x = 0; x < coarse.width; ++x) {
            for (const int channel : {0, 2}) {
                const std::uint8_t* a = fine.pixel(2 * x, 2 * y) + channel;
                const std::uint8_t* c = fine.pixel(2 * x, 2 * y + 1) + channel;
                const std::uint8_t* b = a + 4;
                const std::uint8_t* d = c + 4;
                const int total = *a + *b + *c + *d;
                if (total == 0) {
                    continue;
                }
                const float through =
                    transmittance[*a + *b] + transmittance[*c + *d] + transmittance[*a + *c] + transmittance[*b + *d];
                std::uint8_t* out = coarse.pixel(x, y) + channel;
                out[0] = to_byte(-std::log(through / 4) / (2 * depth_per_byte * 255));
                out[1] = (*a * a[1] + *b * b[1] + *c * c[1] + *d * d[1] + total / 2) / total;
            }
        }
    }
    return coarse;
}

void draw_profile(const Hair& hair, int channel, Image& image) {
    const float height = 1 / static_cast<float>(image.height);
    const float texels_per_hair = static_cast<float>(image.width) / kTileHairs;
    for (int y = 0; y < image.height; ++y) {
        const float bottom = static_cast<float>(y) * height;
        const float present = reach(hair, bottom, height);
        const float along = std::min(bottom / hair.length, 1.0F);
        const float centre = hair.place(along).x * texels_per_hair + static_cast<float>(image.width);
        const float pointed = std::min((1 - along) * 6, 1.0F);
        const float half = hair.thickness(along) * pointed * texels_per_hair / 2;
        for (int x = static_cast<int>(centre - half); present > 0 && x <= static_cast<int>(centre + half); ++x) {
            const auto left = static_cast<float>(x);
            const float covered = present * (std::min(left + 1, centre + half) - std::max(left, centre - half));
            std::uint8_t* channels = image.pixel(x % image.width, y) + channel;
            const float uncovered = 1 - static_cast<float>(channels[0]) / 255;
            if (covered * uncovered > 0) {
                deposit(channels, covered * uncovered, hair.tone);
            }
        }
    }
}

void draw_profiles(std::span<const Hair> hairs, int channel, Image& image) {
    // Chosen by where their tips gather, so that tufts come whole.
    constexpr float kRowsDeep = 3;
    for (const Hair& hair : hairs) {
        if (std::abs(hair.root.y + hair.gather.y - kTileHairs / 2.0F) < kRowsDeep / 2) {
            draw_profile(hair, channel, image);
        }
    }
}

}  // namespace

VolumeSlice bake_slice(const HairTile& tile, int slice) {
    VolumeSlice levels{empty_image(kVolumeSide, kVolumeSide)};
    draw_cross_sections(tile.tufted, slice, 0, levels[0]);
    draw_cross_sections(tile.smooth, slice, 2, levels[0]);
    while (levels.back().width > 1) {
        levels.push_back(shrink(levels.back()));
    }
    return levels;
}

Image bake_side_view(const HairTile& tile) {
    Image image = empty_image(2 * kVolumeSide, 128);
    draw_profiles(tile.tufted, 0, image);
    draw_profiles(tile.smooth, 2, image);
    return image;
}

}  // namespace floof
