#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/clock.h"
#include "core/image.h"

namespace floof {

struct OutputFrame {
    std::shared_ptr<const Image> image;  ///< sRGB, with straight alpha.
    double time = 0;                     ///< Seconds since the stream started.
    /// When the face in it was captured, if it is the first frame to show that face.
    std::optional<Clock::time_point> captured;
    std::optional<double> source_time;  ///< That face's time in its source, likewise, in a live stream.
    bool is_read_back = true;           ///< Otherwise the image is null.
};

/// How a sink is getting on, for the user.
struct SinkState {
    std::string words;
    bool waiting = false;                    ///< Nobody takes its pictures at the moment.
    std::optional<double> recorded_seconds;  ///< While it keeps them as a take.
};

/// Somewhere pictures go. It is used from one thread at a time, which need not be the one that made it.
class FrameSink {
public:
    virtual ~FrameSink() = default;

    /// For the user, such as "out/%04d.png".
    virtual std::string description() const = 0;

    /// May take as long as it needs. Throws Error if it can take no more.
    virtual void write(const OutputFrame& frame) = 0;

    /// True once it wants no more frames, as when its window was closed.
    virtual bool done() const { return false; }

    /// Follows the last frame.
    virtual void finish() {}

    /// The end is near, so no wait for a consumer may go on for ever. It comes from another thread.
    virtual void hurry() {}

    /// Called from any thread.
    virtual SinkState state() const { return {}; }

    /// Called from any thread. A live picture is copied from the GPU only if some sink wants it. A sink that ever says
    /// no must take frames that are not read back.
    virtual bool wants_pixels() const { return true; }

    /// For a sink that can use a live picture where it is. It comes before write(), on the frame loop's thread, whose
    /// context is current, and must not wait. `picture` is as Renderer::picture(), and holds only until it returns.
    virtual void take_texture(unsigned /*picture*/) {}
};

/// What sinks need to know of the stream.
struct SinkContext {
    double frame_rate = 30;
    bool live = false;
    /// What a recording takes its sound from, unless its spec says otherwise; the first that is given counts.
    std::string sound_file;
    std::optional<std::string> microphone;    ///< An empty name is the system's default.
    bool sound_file_is_source = false;        ///< It is the clip that the faces come from.
    std::optional<std::int64_t> most_frames;  ///< If it is known that the stream will end by then.
};

/// Opens a SINK of the command line; see SinkSpec. Throws UsageError if `spec` is malformed, and Error if it cannot be
/// used.
std::unique_ptr<FrameSink> open_sink(std::string_view spec, const SinkContext& context = {});
std::vector<std::unique_ptr<FrameSink>> open_sinks(const std::vector<std::string>& specs,
                                                   const SinkContext& context = {});

}  // namespace floof
