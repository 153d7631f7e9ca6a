#include "core/picture_tools.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <glm/glm.hpp>
#include <vector>

namespace floof {
namespace {

struct Tap {
    int at;
    float weight;
};

/// For each new pixel along one axis, the old ones under it. A box of at least one pixel enlarges linearly.
std::vector<std::vector<Tap>> taps_along(int old_count, float from, float to, int count, Enlarge how) {
    const float step = (to - from) / static_cast<float>(count);
    const float width = how == Enlarge::kAsBlocks ? step : std::max(step, 1.0F);
    std::vector<std::vector<Tap>> taps(count);
    for (int pixel = 0; pixel < count; ++pixel) {
        const float start = from + (static_cast<float>(pixel) + 0.5F) * step - width / 2;
        const int end = std::min(static_cast<int>(std::ceil(start + width)), old_count);
        for (int at = std::max(static_cast<int>(std::floor(start)), 0); at < end; ++at) {
            const auto left = static_cast<float>(at);
            taps[pixel].push_back({at, (std::min(left + 1, start + width) - std::max(left, start)) / width});
        }
    }
    return taps;
}

}  // namespace

Image resample(const Image& source, glm::vec2 from, glm::vec2 to, glm::ivec2 size, Enlarge how) {
    if (from == glm::round(from) && to - from == glm::vec2(size)) {
        Image part = Image::blank(size.x, size.y);
        copy_pixels(source, -glm::ivec2(from), part);
        return part;
    }
    const std::vector<std::vector<Tap>> columns = taps_along(source.width, from.x, to.x, size.x, how);
    const std::vector<std::vector<Tap>> rows = taps_along(source.height, from.y, to.y, size.y, how);
    Image result = Image::blank(size.x, size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            glm::vec4 sum(0);
            for (const Tap& row : rows[y]) {
                for (const Tap& column : columns[x]) {
                    const std::uint8_t* old = source.pixel(column.at, row.at);
                    sum += glm::vec4(old[0], old[1], old[2], 1) *
                           (row.weight * column.weight * static_cast<float>(old[3]));
                }
            }
            if (sum.a > 0) {
                const glm::u8vec4 bytes(glm::min(glm::vec4(glm::vec3(sum) / sum.a, sum.a) + 0.5F, 255.0F));
                std::copy_n(&bytes.r, 4, result.pixel(x, y));
            }
        }
    }
    return result;
}

void copy_pixels(const Image& source, glm::ivec2 corner, Image& target) {
    const glm::ivec2 from = glm::max(corner, 0);
    const glm::ivec2 to = glm::min(corner + glm::ivec2(source.width, source.height), {target.width, target.height});
    for (int y = from.y; y < to.y && from.x < to.x; ++y) {
        std::copy_n(source.pixel(from.x - corner.x, y - corner.y), 4 * (to.x - from.x), target.pixel(from.x, y));
    }
}

float least_alpha(const Image& picture) {
    std::uint8_t least = 255;
    for (std::size_t at = 3; at < picture.rgba.size() && least > 0; at += 4) {
        least = std::min(least, picture.rgba[at]);
    }
    return static_cast<float>(least) / 255;
}

Image made_opaque(Image picture) {
    for (std::size_t at = 3; at < picture.rgba.size(); at += 4) {
        picture.rgba[at] = 255;
    }
    return picture;
}

bool pixels_differ(const std::uint8_t* a, const std::uint8_t* b) {
    constexpr int kNoise = 20;
    const int colour = std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
    return std::abs(a[3] - b[3]) > kNoise || colour * std::min(a[3], b[3]) > kNoise * 255;
}

float share_changed(const Image& a, const Image& b) {
    std::size_t drawn = 1;
    std::size_t changed = 0;
    for (std::size_t at = 0; at < a.rgba.size(); at += 4) {
        drawn += a.rgba[at + 3] > 0 ? 1 : 0;
        changed += pixels_differ(&a.rgba[at], &b.rgba[at]) ? 1 : 0;
    }
    return static_cast<float>(changed) / static_cast<float>(drawn);
}

}  // namespace floof
