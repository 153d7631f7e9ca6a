#include "core/picture_match.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "core/error.h"

namespace floof {
namespace {

constexpr int kBox = 4;

glm::dvec4 premultiplied_box(const Image& image, int left, int top) {
    glm::dvec4 sum(0);
    for (int at = 0; at < kBox * kBox; ++at) {
        const std::uint8_t* pixel = image.pixel(left + at % kBox, top + at / kBox);
        sum += glm::dvec4(pixel[0], pixel[1], pixel[2], 255) * (pixel[3] / 255.0);
    }
    return sum / static_cast<double>(kBox * kBox);
}

double outline_overlap(const Image& a, const Image& b) {
    double both = 0;
    double either = 0;
    for (std::size_t alpha = 3; alpha < a.rgba.size(); alpha += 4) {
        both += std::min(a.rgba[alpha], b.rgba[alpha]) >= 128 ? 1 : 0;
        either += std::max(a.rgba[alpha], b.rgba[alpha]) >= 128 ? 1 : 0;
    }
    return either > 0 ? both / either : 1;
}

}  // namespace

PictureMatch match_pictures(const Image& a, const Image& b) {
    if (a.width != b.width || a.height != b.height) {
        fail("cannot compare a {}x{} picture with a {}x{} one", a.width, a.height, b.width, b.height);
    }
    PictureMatch match{.outline_overlap = outline_overlap(a, b)};
    double covered = 0;
    for (int top = 0; top + kBox <= a.height; top += kBox) {
        for (int left = 0; left + kBox <= a.width; left += kBox) {
            const glm::dvec4 first = premultiplied_box(a, left, top);
            const glm::dvec4 second = premultiplied_box(b, left, top);
            const glm::dvec4 error = glm::abs(first - second);
            covered += first.a > 0 || second.a > 0 ? 1 : 0;
            // Alpha is the same over most of a picture, and would flatter the mean.
            match.mean_error += (error.r + error.g + error.b) / 3;
            match.worst_error = std::max({match.worst_error, error.r, error.g, error.b, error.a});
        }
    }
    match.mean_error /= std::max(covered, 1.0);
    return match;
}

}  // namespace floof
