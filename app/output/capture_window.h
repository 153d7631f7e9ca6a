#pragma once

#include <memory>

#include "output/frame_sink.h"
#include "output/sink_spec.h"

namespace floof {

/// A window of the picture's size that shows nothing else. It is done when it is closed. Throws Error if there is no
/// display.
std::unique_ptr<FrameSink> open_capture_window(const SinkSpec& spec);

/// What OBS expects of a captured window on this desktop: PipeWire capture under Wayland reads premultiplied alpha,
/// and Xcomposite capture straight.
Alpha usual_window_alpha();

}  // namespace floof
