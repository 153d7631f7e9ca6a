#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "runtime/scene_options.h"

namespace floof {

inline constexpr const char* kAvatarHelp =
    "A model file, a zip, a Unity package, a picture, an avatar folder, or a name: fox, or one of My avatars.";

/// `--groom` and `--texture`, which commands that draw nothing take too.
Option groom_option(GroomMode& mode);

/// It takes effect as it is read.
Option gpu_option();
Option texture_option(std::vector<std::string>& textures);

/// The flags of every command that draws an avatar.
struct SceneFlags {
    /// A command's `own` options, followed by these flags, which must outlive them.
    std::vector<Option> after(std::vector<Option> own);

    SceneOptions scene;
    std::optional<double> time;
};

}  // namespace floof
