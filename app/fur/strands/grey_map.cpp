#include "fur/strands/grey_map.h"

#include <algorithm>
#include <glm/common.hpp>

namespace floof {
namespace {

constexpr int kCells = 64;

int wrapped_index(int index, int count) {
    return (index % count + count) % count;
}

/// Keeps wild coordinates within what an int can hold.
glm::vec2 tamed(glm::vec2 uv) {
    return std::isfinite(uv.x + uv.y) ? glm::clamp(uv, -1e4F, 1e4F) : glm::vec2(0);
}

}  // namespace

GreyMap::GreyMap(std::shared_ptr<const Image> picture) : picture_(std::move(picture)) {
    if (!picture_) {
        return;
    }
    for (int cell = 0; cell < kCells * kCells; ++cell) {
        const glm::ivec2 size(picture_->width, picture_->height);
        const glm::ivec2 place(cell % kCells, cell / kCells);
        // Smoothing reaches one texel beyond the cell.
        const glm::ivec2 low = place * size / kCells - 1;
        const glm::ivec2 high = (place + 1) * size / kCells + 1;
        float most = 0;
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                most = std::max(most, texel(x, y));
            }
        }
        brightest_.push_back(most);
    }
}

float GreyMap::texel(int x, int y) const {
    const std::uint8_t* pixel = picture_->pixel(wrapped_index(x, picture_->width), wrapped_index(y, picture_->height));
    return static_cast<float>(pixel[1] * pixel[3]) / (255 * 255);
}

float GreyMap::at(glm::vec2 uv) const {
    if (!picture_) {
        return 1;
    }
    // Held off the edges, or an image that spans the UV square once would bleed from one side to the other.
    const glm::vec2 size(picture_->width, picture_->height);
    const bool within = std::min(uv.x, uv.y) >= 0 && std::max(uv.x, uv.y) <= 1;
    const glm::vec2 place = glm::clamp((within ? uv : glm::fract(tamed(uv))) * size - 0.5F, glm::vec2(0), size - 1.0F);
    const glm::ivec2 at(place);
    const glm::vec2 part = place - glm::vec2(at);
    return glm::mix(glm::mix(texel(at.x, at.y), texel(at.x + 1, at.y), part.x),
                    glm::mix(texel(at.x, at.y + 1), texel(at.x + 1, at.y + 1), part.x), part.y);
}

float GreyMap::most_within(glm::vec2 low, glm::vec2 high) const {
    if (!picture_) {
        return 1;
    }
    const glm::ivec2 first = glm::floor(tamed(low) * static_cast<float>(kCells));
    const glm::ivec2 last = glm::min(glm::ivec2(glm::floor(tamed(high) * static_cast<float>(kCells))), first + kCells);
    float most = 0;
    for (int y = first.y; y <= last.y && most < 1; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            most = std::max(most, brightest_[wrapped_index(y, kCells) * kCells + wrapped_index(x, kCells)]);
        }
    }
    return most;
}

}  // namespace floof
