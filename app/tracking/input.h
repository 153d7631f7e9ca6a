#pragma once

#include "tracking/tracker.h"

namespace floof {

/// Opens a source for a Tracker with these `options`, and puts the calibration that is kept for it into them.
/// `none` with a sound file as the voice lasts as long as that file, unless the options loop.
/// Throws as open_face_source() does.
std::unique_ptr<FaceSource> open_input(std::string_view spec, const SourceOptions& source, TrackerOptions& options);

}  // namespace floof
