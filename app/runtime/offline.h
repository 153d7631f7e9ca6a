#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "output/frame_sink.h"
#include "runtime/scene.h"
#include "tracking/tracker.h"

namespace floof {

/// One picture. Without `time` the avatar is at rest; with it, it idles and the wind blows.
Image render_still(const Scene& scene, std::optional<double> time = std::nullopt);

struct OfflineOptions {
    std::optional<std::int64_t> frames;  ///< The most to draw.
    double start_time = 0;               ///< Added to each frame's time.
    /// Told how many frames are done, after each. It returns false to stop.
    std::function<bool(std::int64_t)> on_frame;
};

/// Draws each of the tracker's frames, at fixed quality and as fast as it can, and gives each to every sink.
/// Returns how many. Throws the Error of a source or a sink that fails, once the frames before it are written.
std::int64_t render_offline(const Scene& scene, Tracker& tracker, std::vector<std::unique_ptr<FrameSink>> sinks,
                            const OfflineOptions& options);

}  // namespace floof
