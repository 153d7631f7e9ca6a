#pragma once

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

#include "core/image.h"
#include "core/picture_match.h"

/// Measures of square pictures. Places run from -1 to 1 across the picture, with y up.
namespace floof::test {

/// A disc, or with `inner` a ring. As constructed, it is the whole picture.
struct Patch {
    float radius = 2;
    glm::vec2 centre{0};
    float inner = 0;
};

template <typename Visit>
void for_each_pixel(const Image& picture, const Patch& patch, const Visit& visit) {
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const glm::vec2 share = (glm::vec2(x, y) + 0.5F) / glm::vec2(picture.width, picture.height);
            const glm::vec2 place = (2.0F * share - 1.0F) * glm::vec2(1, -1);
            const float distance = glm::distance(place, patch.centre);
            if (distance >= patch.inner && distance <= patch.radius) {
                visit(place, picture.pixel(x, y));
            }
        }
    }
}

/// The mean alpha, 0..1.
inline double coverage(const Image& picture, const Patch& patch = {}) {
    glm::dvec2 sums(0);
    for_each_pixel(picture, patch,
                   [&](glm::vec2, const std::uint8_t* pixel) { sums += glm::dvec2(pixel[3] / 255.0, 1); });
    return sums.x / sums.y;
}

/// The mean colour of what is there, 0..255.
inline glm::dvec3 colour(const Image& picture, const Patch& patch = {}) {
    glm::dvec4 sums(0);
    for_each_pixel(picture, patch, [&](glm::vec2, const std::uint8_t* pixel) {
        sums += glm::dvec4(pixel[0], pixel[1], pixel[2], 1) * static_cast<double>(pixel[3]);
    });
    return glm::dvec3(sums) / sums.a;
}

inline double brightness(const Image& picture, const Patch& patch = {}) {
    return glm::dot(colour(picture, patch), glm::dvec3(1.0 / 3));
}

inline glm::dvec2 centroid(const Image& picture) {
    glm::dvec3 sums(0);
    for_each_pixel(picture, {}, [&](glm::vec2 place, const std::uint8_t* pixel) {
        sums += glm::dvec3(place, 1) * static_cast<double>(pixel[3]);
    });
    return glm::dvec2(sums) / sums.z;
}

inline constexpr int kFaintestVisible = 9;
inline constexpr glm::vec2 kRight{1, 0};
inline constexpr glm::vec2 kUp{0, 1};

/// How far the visible pixels reach from the middle, along a unit vector.
inline float reach(const Image& picture, glm::vec2 direction = kRight) {
    float furthest = -2;
    for_each_pixel(picture, {}, [&](glm::vec2 place, const std::uint8_t* pixel) {
        furthest = pixel[3] >= kFaintestVisible ? std::max(furthest, glm::dot(place, direction)) : furthest;
    });
    return furthest + 1 / static_cast<float>(picture.width);
}

/// The root mean square change of green over `step` pixels. The patch must lie that far inside the picture.
inline double grain(const Image& picture, const Patch& patch, glm::ivec2 step = {1, 0}) {
    glm::dvec2 sums(0);
    for_each_pixel(picture, patch, [&](glm::vec2, const std::uint8_t* pixel) {
        const double change = pixel[4 * (step.y * picture.width + step.x) + 1] - pixel[1];
        sums += glm::dvec2(change * change, 1);
    });
    return std::sqrt(sums.x / sums.y);
}

/// The share of the patch's pixels for which `holds` is true.
template <typename Predicate>
double share_of(const Image& picture, const Patch& patch, const Predicate& holds) {
    glm::dvec2 sums(0);
    for_each_pixel(picture, patch,
                   [&](glm::vec2, const std::uint8_t* pixel) { sums += glm::dvec2(holds(pixel) ? 1 : 0, 1); });
    return sums.x / sums.y;
}

inline double mean_change(const Image& a, const Image& b) {
    return match_pictures(a, b).mean_error;
}

inline double worst_change(const Image& a, const Image& b) {
    return match_pictures(a, b).worst_error;
}

}  // namespace floof::test
