#include "tracking/face/crop.h"

#include <algorithm>
#include <cstdint>

namespace floof {

void crop(const Picture& picture, const Region& region, const CropFormat& format, std::span<float> rgb) {
    const auto side = static_cast<float>(format.side);
    const glm::vec2 step = region.across() / side;
    const glm::vec2 last(picture.width - 1, picture.height - 1);
    const float gain = (1 - format.black) / 255;
    float* out = rgb.data();
    for (int row = 0; row < format.side; ++row) {
        // A pixel's colour belongs to its centre.
        const glm::vec2 start = region.to_picture(glm::vec2(0.5F, static_cast<float>(row) + 0.5F) / side) - 0.5F;
        for (int column = 0; column < format.side; ++column, out += 3) {
            const glm::vec2 wanted = start + static_cast<float>(column) * step;
            const float x = std::max(0.0F, std::min(wanted.x, last.x));
            const float y = std::max(0.0F, std::min(wanted.y, last.y));
            if (format.black_outside && std::max(std::abs(x - wanted.x), std::abs(y - wanted.y)) > 0.5F) {
                std::fill_n(out, 3, format.black);
                continue;
            }
            const auto left = static_cast<int>(x);
            const auto top = static_cast<int>(y);
            const float right_share = x - static_cast<float>(left);
            const float lower_share = y - static_cast<float>(top);
            const std::uint8_t* upper = picture.pixel(left, top);
            const std::uint8_t* lower = upper + (y < last.y ? picture.row_bytes : 0);
            const int right = x < last.x ? 3 : 0;
            for (int channel = 0; channel < 3; ++channel) {
                const float above = upper[channel] + right_share * (upper[channel + right] - upper[channel]);
                const float below = lower[channel] + right_share * (lower[channel + right] - lower[channel]);
                out[2 - channel] = format.black + gain * (above + lower_share * (below - above));
            }
        }
    }
}

}  // namespace floof
