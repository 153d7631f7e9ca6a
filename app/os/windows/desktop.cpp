#include "os/desktop.h"

#include "os/utf8.h"
#include "os/windows/known_folder.h"

namespace floof::os {

Command open_command(const std::filesystem::path& file) {
    // Explorer would do it too, but fails even when it has worked.
    return {.words = {to_utf8(known_folder(FOLDERID_System) / "rundll32.exe"), "shell32.dll,ShellExec_RunDLL",
                      to_utf8(std::filesystem::absolute(file))}};
}

bool always_states_screen_scale() {
    return true;
}

}  // namespace floof::os
