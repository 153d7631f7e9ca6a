#pragma once

#include <memory>

#include "output/frame_sink.h"
#include "output/sink_spec.h"

namespace floof {

/// Streams to whoever reads a named pipe, which it makes if need be; `-` is standard output. Readers may come and go,
/// and each gets a whole stream from its header on.
std::unique_ptr<FrameSink> open_pipe_sink(const SinkSpec& spec, const SinkContext& context);

}  // namespace floof
