#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "runtime/scene_options.h"

namespace floof {

inline constexpr const char* kAvatarHelp = "A model file, a picture, an avatar folder, or a bundled name such as fox.";
inline constexpr const char* kSourceHelp =
    "camera[:N], a video file, a .jsonl recording, demo, vmc:PORT, osf:PORT, ifacialmocap:PHONE[:PORT], "
    "vts:PHONE[:PORT]; or mic or a sound file, for lip sync alone.";

/// The flags of every command that draws an avatar.
class SceneFlags {
public:
    /// A command's `own` options, followed by these flags, which must outlive them.
    std::vector<Option> after(std::vector<Option> own);

    /// Each throws UsageError for a malformed value.
    SceneOptions scene_options() const;
    std::optional<double> time() const;

private:
    std::vector<std::string> materials_;
    std::vector<std::string> settings_;
    std::vector<std::string> shapes_;
    std::vector<std::string> expressions_;
    bool no_fur_ = false;
    std::optional<std::string> light_;
    std::optional<std::string> size_;
    std::optional<std::string> frame_;
    std::optional<std::string> eye_;
    std::optional<std::string> target_;
    std::optional<std::string> fov_;
    std::optional<std::string> time_;
    std::optional<std::string> seed_;
    std::optional<std::string> renderer_;
};

}  // namespace floof
