#include "studio/viewport_pacer.h"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

namespace floof {
namespace {

constexpr double kQuickSeconds = 0.06;       // A picture that takes longer is felt as lag.
constexpr double kSettleSeconds = 0.25;      // Of quiet, before a small picture is drawn again at full size.
constexpr double kLongestRest = 1;           // Seconds.
constexpr double kFewestPixels = 512 * 512;  // That fur can still be judged in.
constexpr double kFewestPixelsToAim = 256 * 256;

// The shares of the time that the editor may spend drawing, however busy the broadcast is.
constexpr double kLeastShareForMotion = 0.25;
constexpr double kLeastShareForWork = 0.6;

double pixels_in(glm::ivec2 size) {
    return static_cast<double>(size.x) * size.y;
}

glm::ivec2 shrunk(glm::ivec2 size, double pixels) {
    return glm::max(glm::round(glm::dvec2(size) * std::min(std::sqrt(pixels / pixels_in(size)), 1.0)), 1.0);
}

}  // namespace

std::optional<glm::ivec2> ViewportPacer::next(ViewportChange change, glm::ivec2 room, double load,
                                              Clock::time_point now) const {
    using enum ViewportChange;
    const double rested = to_seconds(now - ended_);
    if (change == kNone) {
        return size_ != room && rested >= kSettleSeconds ? std::optional(room) : std::nullopt;
    }
    const double share = std::clamp(1 - load, change <= kMotion ? kLeastShareForMotion : kLeastShareForWork, 1.0);
    const double cost = seconds_per_pixel_ * pixels_in(size_);
    if (cost > kQuickSeconds / 4 && rested < std::min(cost * (1 / share - 1), kLongestRest)) {
        return std::nullopt;
    }
    const auto is_quick = [&](glm::ivec2 size) { return seconds_per_pixel_ * pixels_in(size) <= kQuickSeconds; };
    const glm::ivec2 medium = shrunk(room, kFewestPixels);
    return is_quick(room) || change == kSlightMotion ? room
           : change != kCamera || is_quick(medium)   ? medium
                                                     : shrunk(room, kFewestPixelsToAim);
}

void ViewportPacer::note_picture(glm::ivec2 size, Clock::time_point begun, Clock::time_point ended) {
    const double seconds_per_pixel = to_seconds(ended - begun) / pixels_in(size);
    seconds_per_pixel_ = std::min(seconds_per_pixel, last_seconds_per_pixel_);
    last_seconds_per_pixel_ = seconds_per_pixel;
    size_ = size;
    ended_ = ended;
}

}  // namespace floof
