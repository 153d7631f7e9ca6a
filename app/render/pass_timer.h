#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "gl/objects.h"
#include "render/renderer.h"

namespace floof {

/// Times a frame's passes on the GPU without ever waiting for it: a frame goes untimed while an earlier one is pending.
class PassTimer {
public:
    PassTimer();

    void begin_frame();

    /// `name` must be a string literal.
    void end_pass(std::string_view name);

    /// The passes of the newest frame that has finished.
    const std::vector<PassTime>& times();

private:
    std::array<gl::Object, 16> stamps_;
    std::vector<std::string_view> pending_;
    std::vector<PassTime> times_;
    bool timing_ = false;
};

}  // namespace floof
