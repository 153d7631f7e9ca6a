#include <array>

#include "cli/doctor_check.h"
#include "core/error.h"
#include "os/environment.h"
#include "output/loopback_state.h"
#include "output/pipewire_daemon.h"

namespace floof {
namespace {

Finding check_loopback() {
    const LoopbackState state = describe_v4l2_loopback();
    if (!state.usable) {
        fail("{}; {}", state.summary, state.fix);
    }
    return {state.summary, state.fix};
}

Finding check_pipewire() {
    return {fmt::format("version {} is running", check_pipewire_daemon())};
}

}  // namespace

Finding check_display() {
    const std::string display =
        os::environment("DISPLAY").empty() ? os::environment("WAYLAND_DISPLAY") : os::environment("DISPLAY");
    if (display.empty()) {
        fail("neither DISPLAY nor WAYLAND_DISPLAY is set; start Floof from a desktop");
    }
    return {display};
}

std::string_view graphics_card_advice() {
    return ", and join the render group (sudo adduser $USER render)";
}

std::span<const Check> output_checks() {
    static constexpr std::array kOutputChecks = {Check{"v4l2loopback", "the virtual camera", check_loopback},
                                                 Check{"PipeWire", "the PipeWire output", check_pipewire}};
    return kOutputChecks;
}

}  // namespace floof
