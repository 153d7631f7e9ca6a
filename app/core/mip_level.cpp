#include "core/mip_level.h"

#include <algorithm>
#include <glm/vec3.hpp>

#include "core/srgb_tables.h"

namespace floof {
namespace {

/// The usual case, which is several times as quick by itself.
Image mean_of_fours(const Image& picture, const SrgbTables& tables) {
    Image half = Image::blank(picture.width / 2, picture.height / 2);
    for (int y = 0; y < half.height; ++y) {
        const std::uint8_t* top = picture.pixel(0, 2 * y);
        const std::uint8_t* bottom = picture.pixel(0, 2 * y + 1);
        std::uint8_t* result = half.pixel(0, y);
        for (int x = 0; x < half.width; ++x, top += 8, bottom += 8, result += 4) {
            for (int at = 0; at < 3; ++at) {
                const int sum = tables.linear[top[at]] + tables.linear[top[at + 4]] + tables.linear[bottom[at]] +
                                tables.linear[bottom[at + 4]];
                result[at] = tables.srgb[(sum + 2) / 4];
            }
            result[3] = static_cast<std::uint8_t>((top[3] + top[7] + bottom[3] + bottom[7] + 2) / 4);
        }
    }
    return half;
}

}  // namespace

Image next_mip_level(const Image& picture, const AlphaTable* presence) {
    static const SrgbTables tables;
    if (presence == nullptr && picture.width % 2 == 0 && picture.height % 2 == 0) {
        return mean_of_fours(picture, tables);
    }
    constexpr float kLeastWeight = 0.01F;  // Where all is clear, the colours still need a mean.
    Image half = Image::blank(std::max(picture.width / 2, 1), std::max(picture.height / 2, 1));
    for (int y = 0; y < half.height; ++y) {
        const int top = y * picture.height / half.height;
        const int bottom = (y + 1) * picture.height / half.height;
        for (int x = 0, left = 0; x < half.width; ++x) {
            const int right = (x + 1) * picture.width / half.width;
            glm::vec3 colour(0);
            float weights = 0;
            int alpha = 0;
            for (int row = top; row < bottom; ++row) {
                for (int column = left; column < right; ++column) {
                    const std::uint8_t* texel = picture.pixel(column, row);
                    const glm::vec3 linear(tables.linear[texel[0]], tables.linear[texel[1]], tables.linear[texel[2]]);
                    const int present = presence != nullptr ? (*presence)[texel[3]] : texel[3];
                    const float weight = presence != nullptr ? static_cast<float>(present) + kLeastWeight : 1;
                    colour += linear * weight;
                    weights += weight;
                    alpha += present;
                }
            }
            const int count = (bottom - top) * (right - left);
            const glm::ivec3 steps = colour / weights + 0.5F;
            std::uint8_t* result = half.pixel(x, y);
            for (int channel = 0; channel < 3; ++channel) {
                result[channel] = tables.srgb[steps[channel]];
            }
            result[3] = static_cast<std::uint8_t>((alpha + count / 2) / count);
            left = right;
        }
    }
    return half;
}

}  // namespace floof
