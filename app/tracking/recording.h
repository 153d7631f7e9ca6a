#pragma once

#include <filesystem>
#include <memory>

#include "tracking/face_source.h"

namespace floof {

/// Replays a file of FaceFrame lines, of any length. It counts as calibrated unless its first line says `"raw": true`.
std::unique_ptr<FaceSource> open_recording(const std::filesystem::path& path);

}  // namespace floof
