#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/scene.h"

namespace floof {

/// What the program that shows a scene does for `floof ctl`. Each function may throw Error.
struct RemoteHost {
    std::string kind;  ///< "studio" or "stream".
    /// Changes the scene that is shown; `label` names the step for Undo.
    std::function<void(const std::string& label, const std::function<void(Scene&)>& change)> edit;
    std::function<std::vector<Material>()> original_fur;  ///< As the avatar was opened or last saved.
    std::function<void()> recalibrate;
    /// Turns an output on or off, or toggles it. Null where the outputs are fixed.
    std::function<void(const std::string& name, std::optional<bool> on)> turn_output;
};

/// The commands and their arguments, for --help.
std::string remote_command_help();

/// Throws UsageError unless the words are a command with the right number of arguments.
void check_remote_command(const std::vector<std::string>& words);

/// Does what the words ask, and returns what to print. The scene must have a character and a cue board.
std::string run_remote_command(const std::vector<std::string>& words, const Scene& scene, const RemoteHost& host);

/// Makes these expressions start on, as `--expression` asks. Throws Error for a name that the character lacks.
void start_with_expressions(Scene& scene, const std::vector<std::string>& names);

}  // namespace floof
