#include "fur/groom_texels.h"

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <limits>
#include <numeric>

namespace floof {
namespace {

constexpr std::uint32_t kNoTriangle = std::numeric_limits<std::uint32_t>::max();

struct Claim {
    std::uint32_t triangle = kNoTriangle;
    float distance = kGutter + 0.5F;
    glm::vec2 weights{0};
};

/// In texels, with centres at whole numbers.
using Corners = std::array<glm::vec2, 3>;

float cross(glm::vec2 a, glm::vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Visits the texels of a triangle, those within `margin` of it, and a few more.
template <typename Visit>
void for_texels_near(const Corners& corners, float margin, glm::ivec2 size, const Visit& visit) {
    const auto whole = [](float value, int count) { return static_cast<int>(std::clamp(value, -1.0F, float(count))); };
    const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    const int last_row = std::min(whole(std::floor(bottom + margin), size.y), size.y - 1);
    for (int y = std::max(whole(std::ceil(top - margin), size.y), 0); y <= last_row; ++y) {
        const float above = static_cast<float>(y) - margin;
        const float below = static_cast<float>(y) + margin;
        float left = std::numeric_limits<float>::max();
        float right = -left;
        for (int edge = 0; edge < 3; ++edge) {
            const glm::vec2 from = corners[edge];
            const glm::vec2 step = corners[(edge + 1) % 3] - from;
            if (std::max(from.y, from.y + step.y) < above || std::min(from.y, from.y + step.y) > below) {
                continue;
            }
            const glm::vec2 shares =
                step.y == 0 ? glm::vec2(0, 1) : glm::clamp((glm::vec2(above, below) - from.y) / step.y, 0.0F, 1.0F);
            left = std::min({left, from.x + shares.x * step.x, from.x + shares.y * step.x});
            right = std::max({right, from.x + shares.x * step.x, from.x + shares.y * step.x});
        }
        const int last = std::min(whole(std::floor(right + margin), size.x), size.x - 1);
        for (int x = std::max(whole(std::ceil(left - margin), size.x), 0); x <= last; ++x) {
            visit(static_cast<std::size_t>(y) * size.x + x, glm::vec2(x, y));
        }
    }
}

void claim_if_nearer(Claim& claim, std::uint32_t triangle, const Corners& corners, glm::vec2 point) {
    for (int edge = 0; edge < 3; ++edge) {
        const glm::vec2 step = corners[(edge + 1) % 3] - corners[edge];
        const float along =
            std::clamp(glm::dot(point - corners[edge], step) / (glm::dot(step, step) + 1e-12F), 0.0F, 1.0F);
        const float distance = glm::distance(point, corners[edge] + along * step);
        if (distance < claim.distance) {
            glm::vec3 weights(0);
            weights[edge] = 1 - along;
            weights[(edge + 1) % 3] = along;
            claim = {triangle, distance, {weights.y, weights.z}};
        }
    }
}

}  // namespace

TexelMap::TexelMap(std::span<const glm::vec2> corners, glm::ivec2 size) : starts_(corners.size() / 3 + 1) {
    const auto corners_of = [&](std::size_t triangle) {
        const auto at = [&](int corner) { return corners[3 * triangle + corner] * glm::vec2(size) - 0.5F; };
        return Corners{at(0), at(1), at(2)};
    };
    std::vector<Claim> claims(static_cast<std::size_t>(size.x) * size.y);
    std::size_t inside = 0;
    std::size_t twice = 0;
    for (std::uint32_t triangle = 0; triangle < corners.size() / 3; ++triangle) {
        const Corners at = corners_of(triangle);
        const float area = cross(at[1] - at[0], at[2] - at[0]);
        for_texels_near(at, 0.01F, size, [&](std::size_t texel, glm::vec2 point) {
            const glm::vec2 weights =
                glm::vec2(cross(point - at[0], at[2] - at[0]), cross(at[1] - at[0], point - at[0])) / area;
            const float depth = std::min({weights.x, weights.y, 1 - weights.x - weights.y});
            if (area != 0 && depth >= 0) {
                ++inside;
                twice += claims[texel].triangle != kNoTriangle && depth > 1e-3F ? 1 : 0;
                claims[texel] = {triangle, 0, weights};
            }
        });
    }
    overlap_ = inside > 0 ? static_cast<float>(twice) / static_cast<float>(inside) : 0;
    for (std::uint32_t triangle = 0; triangle < corners.size() / 3; ++triangle) {
        const Corners at = corners_of(triangle);
        for_texels_near(at, kGutter, size, [&](std::size_t texel, glm::vec2 point) {
            if (claims[texel].distance > 0) {
                claim_if_nearer(claims[texel], triangle, at, point);
            }
        });
    }

    for (const Claim& claim : claims) {
        if (claim.triangle != kNoTriangle) {
            ++starts_[claim.triangle + 1];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    texels_.resize(starts_.back());
    std::vector<std::uint32_t> next = starts_;
    for (std::uint32_t index = 0; index < claims.size(); ++index) {
        if (claims[index].triangle != kNoTriangle) {
            const glm::vec2 steps = claims[index].weights * 65535.0F;
            texels_[next[claims[index].triangle]++] = {index, static_cast<std::uint16_t>(steps.x),
                                                       static_cast<std::uint16_t>(steps.y)};
        }
    }
}

glm::vec4 load_texel(const Image& image, std::size_t index) {
    const std::uint8_t* texel = &image.rgba[4 * index];
    return glm::vec4(texel[0], texel[1], texel[2], texel[3]) * (1 / 255.0F);
}

void store_texel(Image& image, std::size_t index, const glm::vec4& value) {
    const glm::ivec4 steps(glm::clamp(value, 0.0F, 1.0F) * 255.0F + 0.5F);
    for (int channel = 0; channel < 4; ++channel) {
        image.rgba[4 * index + channel] = static_cast<std::uint8_t>(steps[channel]);
    }
}

glm::vec4 sample_image(const Image& image, glm::vec2 uv) {
    const glm::ivec2 size(image.width, image.height);
    const glm::vec2 place = (std::isfinite(uv.x + uv.y) ? glm::fract(uv) : glm::vec2(0)) * glm::vec2(size) + 0.5F;
    const glm::ivec2 after(place);
    const glm::vec2 share = place - glm::vec2(after);
    const glm::ivec2 low(after.x > 0 ? after.x - 1 : size.x - 1, after.y > 0 ? after.y - 1 : size.y - 1);
    const glm::ivec2 high(after.x < size.x ? after.x : 0, after.y < size.y ? after.y : 0);
    const auto row = [&](int y) {
        const std::size_t start = static_cast<std::size_t>(y) * size.x;
        return glm::mix(load_texel(image, start + low.x), load_texel(image, start + high.x), share.x);
    };
    return glm::mix(row(low.y), row(high.y), share.y);
}

Image resized(const Image& image, glm::ivec2 size) {
    if (size == glm::ivec2(image.width, image.height)) {
        return image;
    }
    Image result = Image::blank(size.x, size.y);
    for (int texel = 0; texel < size.x * size.y; ++texel) {
        const glm::ivec2 place(texel % size.x, texel / size.x);
        store_texel(result, texel, sample_image(image, (glm::vec2(place) + 0.5F) / glm::vec2(size)));
    }
    return result;
}

Image plain_mask(glm::ivec2 size) {
    return {size.x, size.y, std::vector<std::uint8_t>(static_cast<std::size_t>(size.x) * size.y * 4, 255)};
}

}  // namespace floof
