#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "gl/objects.h"
#include "render/renderer.h"

namespace floof {

/// Times a frame's passes on the GPU without ever waiting for it: a frame goes untimed while an earlier one is pending.
class PassTimer {
public:
    PassTimer();

    /// `separates` is FrameSettings::separates_passes.
    void begin_frame(bool separates);

    /// `name` must be a string literal.
    void end_pass(std::string_view name);

    /// Work that the CPU does for the next frame, before begin_frame().
    void add_cpu_time(PassTime time) { next_cpu_times_.push_back(time); }

    /// The passes of the newest frame that has finished, and then the CPU's work for the last frame.
    std::vector<PassTime> times();

    /// From the start of the last frame's first pass to the end of its last one. Empty until it has finished.
    std::optional<double> last_frame_milliseconds();

private:
    void read_stamps();

    std::array<gl::Object, 32> stamps_;
    std::vector<std::string_view> pending_;
    std::vector<PassTime> times_;
    std::vector<PassTime> cpu_times_;
    std::vector<PassTime> next_cpu_times_;
    bool timing_ = false;
    bool separates_ = false;
};

}  // namespace floof
