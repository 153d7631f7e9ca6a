#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.h"

namespace floof {

struct OutputFrame {
    std::shared_ptr<const Image> image;  ///< sRGB, with straight alpha.
    double time = 0;                     ///< Seconds since the stream started.
    /// When the face in it was captured, if it is the first frame to show that face.
    std::optional<std::chrono::steady_clock::time_point> captured;
};

/// Somewhere pictures go. It is used from one thread at a time, which need not be the one that made it.
class FrameSink {
public:
    virtual ~FrameSink() = default;

    /// For the user, such as "out/%04d.png".
    virtual std::string description() const = 0;

    /// May take as long as it needs. Throws Error if it can take no more.
    virtual void write(const OutputFrame& frame) = 0;

    /// Follows the last frame.
    virtual void finish() {}
};

/// Opens `DIR/%04d.png` or `null`. Throws UsageError if `spec` is malformed, and Error if it cannot be used.
std::unique_ptr<FrameSink> open_sink(std::string_view spec);
std::vector<std::unique_ptr<FrameSink>> open_sinks(const std::vector<std::string>& specs);

}  // namespace floof
