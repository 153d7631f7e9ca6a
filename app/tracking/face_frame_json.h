#pragma once

#include <string>
#include <string_view>

#include "core/face_frame.h"

namespace floof {

struct FaceLineOptions {
    bool landmarks = false;
    /// Marks the line as uncalibrated, so that a replay calibrates it. Pass Tracker::gives_raw_frames().
    bool raw = false;
    bool full_range = false;  ///< SourceInfo's. Only a raw line needs it.
};

/// One line of JSON, with its newline.
std::string format_face_line(const FaceFrame& face, FaceLineOptions options = {});

struct FaceLine {
    FaceFrame face;
    bool has_time = false;
    bool raw = false;
    bool full_range = false;
    std::vector<std::string> unknown_shapes;
};

/// Reads one line. Errors start with `place`. Keys that it does not know are skipped.
FaceLine parse_face_line(std::string_view text, std::string_view place);

}  // namespace floof
