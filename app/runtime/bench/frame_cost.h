#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/image.h"
#include "gl/api.h"
#include "render/renderer.h"
#include "runtime/scene.h"

namespace floof {

struct FrameCost {
    double milliseconds = 0;  ///< The median, from posing to the picture in memory.
    std::vector<PassTime> passes;
    std::uint64_t gl_objects_made = 0;  ///< After the first frames; shaders count too.
    std::vector<Image> pictures;
    double processor_milliseconds = 0;  ///< The median, over all threads.
    gl::CommandCounts commands;         ///< Of the last frame.
};

/// Plays the same moments of the demo performance in each scene. The scenes take turns, frame by frame, so that a
/// busy moment on the machine slows them all alike. It needs a current context. Timing the passes adds flushes.
std::vector<FrameCost> measure_frames(std::span<const Scene> scenes, int frames, bool times_passes = true);

/// For a report.
double rounded(double value, int decimals = 2);

}  // namespace floof
