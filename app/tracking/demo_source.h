#pragma once

#include <memory>

#include "tracking/face_source.h"

namespace floof {

/// The built-in performance: endless, calibrated, 30 frames a second, and the same on every run.
std::unique_ptr<FaceSource> open_demo();

}  // namespace floof
