#pragma once

#include <cstdint>

// The capture window is a program of its own, since OBS's Game Capture takes whichever of a program's windows draws
// first, and that could be the studio's. It reads pictures from standard input: each is this header, then BGRA rows.
// It ends when that does, or when its window is closed. If it fails, it says why on standard error.

namespace floof {

inline constexpr const char* kWindowProgram = "floof-window";
inline constexpr const char* kCaptureWindowTitle = "Floof Output";

struct WindowPictureHeader {
    std::int32_t width = 0;
    std::int32_t height = 0;
};

}  // namespace floof
