#pragma once

#include <functional>

#include "tracking/face_source.h"

namespace floof {

struct Reconnection {
    std::function<std::unique_ptr<FaceSource>()> open;  ///< Of a live source. Throws Error or Busy.
    SourceInfo info;                                    ///< Stands in until it has opened.
    std::string when_busy;                              ///< Headlines for Trouble.
    std::string when_gone;
    bool wait_if_busy = false;  ///< At first. Any other Error from the first try is passed on.
    std::chrono::milliseconds interval{1000};
};

/// Opens a live source again whenever it fails, and meanwhile gives frames without a face.
std::unique_ptr<FaceSource> keep_open(Reconnection reconnection);

}  // namespace floof
