#include "tracking/face/crop.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace floof {
namespace {

static_assert(std::endian::native == std::endian::little);

using Colour = float __attribute__((vector_size(16)));
using Channels = std::int32_t __attribute__((vector_size(16)));

/// Red, green and blue stay where they are in a pixel's word while they are blended, and are scaled once at the end.
constexpr Channels kChannelMasks = {0xFF0000, 0xFF00, 0xFF, 0};
constexpr Colour kChannelScales = {1.0F / 0xFF0000, 1.0F / 0xFF00, 1.0F / 0xFF, 0};

/// Between a pixel and the one to its right, reading no byte outside those two.
Colour blend_across(const std::uint8_t* pixel, float right_share) {
    std::int32_t left_word = 0;
    std::int32_t right_word = 0;
    std::memcpy(&left_word, pixel, 4);
    std::memcpy(&right_word, pixel + 2, 4);
    const Colour left = __builtin_convertvector(left_word & kChannelMasks, Colour);
    const Colour right = __builtin_convertvector(right_word >> 8 & kChannelMasks, Colour);
    return left + right_share * (right - left);
}

}  // namespace

void crop(const Picture& picture, const Region& region, const CropFormat& format, std::span<float> rgb) {
    const Picture source = picture;  // Local copies cannot alias the output, so they stay in registers.
    const auto [side, black, black_outside] = format;
    if (source.width < 2 || source.height < 2) {
        std::ranges::fill(rgb, black);
        return;
    }
    const glm::vec2 step = region.across() / static_cast<float>(side);
    const glm::vec2 last(source.width - 1, source.height - 1);
    const Colour gain = (1 - black) * kChannelScales;
    float* out = rgb.data();
    for (int row = 0; row < side; ++row) {
        // A pixel's colour belongs to its centre.
        const glm::vec2 start = region.to_picture((glm::vec2(0, row) + 0.5F) / static_cast<float>(side)) - 0.5F;
        for (int column = 0; column < side; ++column, out += 3) {
            const glm::vec2 wanted = start + static_cast<float>(column) * step;
            const float x = std::max(0.0F, std::min(wanted.x, last.x));
            const float y = std::max(0.0F, std::min(wanted.y, last.y));
            if (black_outside && std::max(std::abs(x - wanted.x), std::abs(y - wanted.y)) > 0.5F) {
                std::fill_n(out, 3, black);
                continue;
            }
            const int left = std::min(static_cast<int>(x), source.width - 2);
            const int top = std::min(static_cast<int>(y), source.height - 2);
            const Colour upper = blend_across(source.pixel(left, top), x - static_cast<float>(left));
            const Colour lower = blend_across(source.pixel(left, top + 1), x - static_cast<float>(left));
            const Colour colour = black + gain * (upper + (y - static_cast<float>(top)) * (lower - upper));
            std::memcpy(out, &colour, 3 * sizeof(float));
        }
    }
}

}  // namespace floof
