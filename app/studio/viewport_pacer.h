#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "core/clock.h"

namespace floof {

/// How what the editor's picture should show differs from the last picture.
enum class ViewportChange { kNone, kSlightMotion, kMotion, kEdit, kCamera };

/// Chooses when the editor's picture is drawn and how large, from what pictures have cost. A GPU draws every one at
/// full size. A CPU draws them smaller while things move quickly, and rests between them, to leave the broadcast its
/// time.
class ViewportPacer {
public:
    /// The size to draw now, if any. `load` is the share of its time that the broadcast spends drawing.
    std::optional<glm::ivec2> next(ViewportChange change, glm::ivec2 room, double load, Clock::time_point now) const;

    void note_picture(glm::ivec2 size, Clock::time_point begun, Clock::time_point ended);

private:
    glm::ivec2 size_{0};
    Clock::time_point ended_;
    double last_seconds_per_pixel_ = 0;
    double seconds_per_pixel_ = 0;  ///< The lesser of the last two, as a picture may have waited for new fur.
};

}  // namespace floof
