#pragma once

#include <memory>
#include <string>
#include <vector>

#include "output/sink_thread.h"
#include "tracking/face_source.h"

namespace floof {

inline constexpr const char* kSinkHelp =
    "window, browser[:PORT], v4l2:DEVICE, pipe:PATH, a .webm or .mov file, DIR/%04d.png, snapshot:FILE.png or null. "
    "Give as many as you like. Each may be followed by ,alpha=straight|premultiplied and ,background=COLOUR|IMAGE, "
    "and a recording by ,sound=none|mic|FILE.";

/// A stream is live if its source is, if it has `fps`, or if somebody watches one of its outputs. A recording hears
/// the voice; without one, the clip that is played, or the microphone beside a live source.
SinkContext stream_context(const std::vector<std::string>& outputs, const std::string& input, const std::string& voice,
                           const SourceInfo& source, std::optional<double> fps);

/// Tells on stderr what becomes of the sinks of a live stream.
class SinkNews {
public:
    /// False once none of them is left.
    bool follow(const std::vector<SinkStatus>& sinks);

private:
    std::vector<SinkStatus> before_;
};

}  // namespace floof
