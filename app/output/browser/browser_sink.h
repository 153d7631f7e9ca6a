#pragma once

#include <memory>

#include "output/frame_sink.h"
#include "output/sink_spec.h"

namespace floof {

/// Serves a page that shows the picture, on loopback; port 0 picks a free one. Its description is the page's address.
/// Throws Error if the port is taken.
std::unique_ptr<FrameSink> open_browser_sink(const SinkSpec& spec);

}  // namespace floof
