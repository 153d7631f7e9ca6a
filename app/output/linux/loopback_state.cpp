#include "output/loopback_state.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <tuple>

#include "core/text.h"

namespace floof {
namespace {

// OBS feeds the first device that is free, so its own comes first.
constexpr std::string_view kLoad =
    R"(sudo modprobe v4l2loopback devices=2 exclusive_caps=1,1 card_label="OBS Virtual Camera,Floof")";

enum class Owner { kFloof, kAnyone, kObs };

Owner owner_of(const std::filesystem::path& device) {
    std::string label;
    std::getline(std::ifstream(device / "name"), label);
    label = to_lower(label);
    const auto has = [&](std::string_view word) { return label.find(word) != std::string::npos; };
    return has("floof") ? Owner::kFloof : has("obs virtual") || has("obs cam") ? Owner::kObs : Owner::kAnyone;
}

std::vector<std::string> loopback_devices(const std::filesystem::path& root) {
    std::map<std::tuple<Owner, std::size_t, std::string>, std::string> ranked;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(root / "sys/class/video4linux", ignored)) {
        // No other driver has this attribute.
        if (std::filesystem::exists(entry.path() / "max_openers", ignored)) {
            const std::string name = entry.path().filename().string();
            ranked[{owner_of(entry.path()), name.size(), name}] = "/dev/" + name;
        }
    }
    std::vector<std::string> devices;
    devices.reserve(ranked.size());
    for (const auto& [rank, device] : ranked) {
        devices.push_back(device);
    }
    return devices;
}

/// Only later versions state theirs.
std::string describe_version(const std::filesystem::path& module) {
    std::string version;
    std::ifstream(module / "version") >> version;
    const std::vector<std::string_view> parts = split(version, '.');
    if (parts.size() < 2) {
        return "v4l2loopback is loaded; it passes alpha only from version 0.13 on";
    }
    const bool has_alpha = parse_number(parts[0]).value_or(0) > 0 || parse_number(parts[1]).value_or(0) >= 13;
    return fmt::format("v4l2loopback {} is loaded, and {}", version,
                       has_alpha ? "can pass alpha" : "needs a background, as alpha came with 0.13");
}

}  // namespace

LoopbackState describe_v4l2_loopback(const std::filesystem::path& root) {
    const std::filesystem::path module = root / "sys/module/v4l2loopback";
    if (std::error_code ignored; !std::filesystem::exists(module, ignored)) {
        return {.summary = "the v4l2loopback module is not loaded",
                .fix = fmt::format("run `sudo apt install v4l2loopback-dkms`, then `{}`", kLoad)};
    }
    LoopbackState state{.devices = loopback_devices(root)};
    if (state.devices.empty()) {
        state.summary = "v4l2loopback is loaded, but has no device";
        state.fix = fmt::format("run `sudo modprobe -r v4l2loopback`, then `{}`", kLoad);
        return state;
    }
    state.summary = fmt::format("{} ({})", describe_version(module), join(state.devices));
    state.usable = std::ranges::any_of(state.devices, [&](const std::string& device) {
        return access((root / device.substr(1)).c_str(), R_OK | W_OK) == 0;
    });
    if (!state.usable) {
        state.fix = "you may not write to it: run `sudo usermod -aG video $USER`, and log in again";
    } else if (state.devices.size() == 1) {
        state.fix = fmt::format(
            "OBS's own virtual camera needs a second device: run `sudo modprobe -r v4l2loopback`, then `{}`", kLoad);
    }
    return state;
}

}  // namespace floof
