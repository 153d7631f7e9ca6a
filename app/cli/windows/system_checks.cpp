#include <array>

#include "cli/doctor_check.h"
#include "core/error.h"
#include "os/windows/win32.h"
#include "output/frame_sink.h"
#include "output/windows/gl_interop.h"
#include "platform/headless_context.h"

namespace floof {
namespace {

/// It offers no sender, as it sends no picture.
Finding check_spout() {
    open_sink("spout");
    const HeadlessContext context;
    return {"textures can be shared",
            find_interop_functions()
                ? ""
                : "The pictures go through the processor. A newer graphics driver may spare that."};
}

}  // namespace

Finding check_display() {
    const int screens = GetSystemMetrics(SM_CMONITORS);
    if (screens == 0) {
        fail("there is no screen; start Floof from a desktop");
    }
    return {fmt::format("{} screen{}; the main one has {}x{} pixels", screens, screens == 1 ? "" : "s",
                        GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN))};
}

std::string_view graphics_card_advice() {
    return "";
}

std::span<const Check> output_checks() {
    static constexpr std::array kOutputChecks = {Check{"Spout", "the Spout output", check_spout}};
    return kOutputChecks;
}

}  // namespace floof
