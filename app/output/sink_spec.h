#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace floof {

enum class SinkKind { kNull, kPngSequence, kSnapshot, kRecording, kWindow, kBrowser, kVirtualCamera, kPipe };

enum class Alpha { kStraight, kPremultiplied };

inline constexpr int kBrowserPort = 7663;

/// A SINK of the command line, then any of `,alpha=straight|premultiplied`, `,background=COLOUR|IMAGE` and
/// `,sound=none|mic[:NAME]|FILE`. What is left empty is the sink's to choose.
struct SinkSpec {
    SinkKind kind = SinkKind::kNull;
    std::string target;  ///< A file, a pattern, a device or a port.
    std::optional<Alpha> alpha;
    std::string background;
    std::string sound;

    /// Whether somebody watches it as it runs, so that its frames must come by the clock.
    bool watched() const;

    /// What parse_sink_spec() reads back.
    std::string text() const;

    bool operator==(const SinkSpec&) const = default;
};

/// Throws UsageError if it is malformed. It looks at no file.
SinkSpec parse_sink_spec(std::string_view text);

}  // namespace floof
