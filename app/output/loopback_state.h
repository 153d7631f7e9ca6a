#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace floof {

struct LoopbackState {
    bool usable = false;
    std::string summary;
    std::string fix;  ///< Empty if there is nothing to mend.
    /// Such as "/dev/video9". Those labelled for Floof come first, and those for OBS last.
    std::vector<std::string> devices;
};

/// Looks at /sys and /dev under `root`, and opens no device.
LoopbackState describe_v4l2_loopback(const std::filesystem::path& root = "/");

}  // namespace floof
