#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "output/frame_sink.h"

namespace floof {

struct SinkSpec;

enum class Alpha { kStraight, kPremultiplied };

/// How the studio offers a type of sink, in its Output tab and to `floof ctl output`.
struct SinkListing {
    std::string_view key;  ///< Its name in the settings. A type without one is for the command line alone.
    int position = 100;    ///< Lower comes first.
    const char* title = "From the command line";
    const char* purpose = "Stopped.";  ///< Shown while it is off.
    const char* start_label = "Start";
    std::string (*usual_target)() = nullptr;
    /// The field for the target, which it lacks if the label is null. A file's field holds its folder.
    const char* target_label = nullptr;
    const char* target_help = "";
    const char* when_target_is_empty = "";
    /// What the user does with the running sink's address, if it has one.
    const char* address_help = nullptr;
};

enum class SinkTarget {
    kNone,
    kName,  ///< Such as a port.
    kPath,  ///< No two sinks may have the same one.
};

/// All that the command line and the studio know of one type of sink. A sink's own file defines it, and
/// sink_types.def lists it.
struct SinkType {
    std::string_view scheme;                     ///< What a SINK starts with, before its colon.
    std::array<std::string_view, 2> extensions;  ///< Of the file that chooses a type which has no scheme.
    std::string_view usage;                      ///< For --help, such as "pipe:PATH". Without one it is not listed.
    std::string_view longer_usage;               ///< For errors, where `usage` would be too terse.
    SinkTarget target = SinkTarget::kPath;
    /// What is wrong with the target; empty if nothing is. It looks at no file.
    std::string (*check_target)(const std::string& target) = nullptr;
    /// Somebody watches it as it runs, so its frames must come by the clock.
    bool watched = false;
    /// Clear pixels take the colour of the fur beside them, so that scaling or encoding leaves no dark fringe.
    bool bleeds = false;
    bool has_sound = false;
    std::string_view usual_background;  ///< If a spec has neither a background nor an alpha.
    Alpha (*usual_alpha)() = [] { return Alpha::kStraight; };
    /// Throws Error if the sink cannot be used.
    std::unique_ptr<FrameSink> (*open)(const SinkSpec& spec, const SinkContext& context) = nullptr;
    SinkListing listing;
};

#define FLOOF_SINK(type) extern const SinkType type;
#include "output/sink_types.def"
#undef FLOOF_SINK

inline constexpr std::array kSinkTypes = {
#define FLOOF_SINK(type) &(type),
#include "output/sink_types.def"
#undef FLOOF_SINK
};

/// A SinkType::open that calls the sink's constructor.
template <typename Sink>
std::unique_ptr<FrameSink> make_sink(const SinkSpec& spec, const SinkContext& context) {
    if constexpr (std::is_constructible_v<Sink, SinkSpec, SinkContext>) {
        return std::make_unique<Sink>(spec, context);
    } else {
        return std::make_unique<Sink>(spec);
    }
}

}  // namespace floof
