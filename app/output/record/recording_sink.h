#pragma once

#include <memory>

#include "output/frame_sink.h"
#include "output/sink_spec.h"

namespace floof {

/// Encodes a .webm or .mov file with the ffmpeg program. An older file is replaced once there is a picture to write.
/// Throws Error if ffmpeg is missing, or the file or the sound that the spec names cannot be used.
std::unique_ptr<FrameSink> open_recording_sink(const SinkSpec& spec, const SinkContext& context);

}  // namespace floof
