#include "studio/settings/remembered_gpu.h"

#include <algorithm>

#include "core/error.h"
#include "os/environment.h"
#include "platform/gpu_choice.h"
#include "studio/settings/settings.h"

namespace floof {

std::string choose_remembered_gpu(const std::filesystem::path& settings) {
    std::string name;
    try {
        std::vector<std::string> warnings;
        name = load_settings(settings, warnings).preferences.gpu;
    } catch (const Error&) {
        return "";  // The SettingsStore reports it.
    }
    if (name.empty() || is_gpu_chosen() || asks_for_software(os::environment("LIBGL_ALWAYS_SOFTWARE"))) {
        return "";
    }
    // Mesa's names end in the versions of the driver and the kernel, in brackets, which an update changes.
    const bool is_exact = std::ranges::count(list_gpus(), name) > 0;
    try {
        choose_gpu(is_exact ? name : name.substr(0, name.rfind(" (")));
    } catch (const Error&) {
        return fmt::format("The graphics card that you chose, {}, is not there, so another one draws the avatar.",
                           name);
    }
    return "";
}

}  // namespace floof
