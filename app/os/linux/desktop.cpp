#include "os/desktop.h"

#include "os/utf8.h"

namespace floof::os {

Command open_command(const std::filesystem::path& file) {
    // An absolute path cannot be taken for an option or an address.
    return {.words = {"xdg-open", to_utf8(std::filesystem::absolute(file))}};
}

bool always_states_screen_scale() {
    return false;
}

}  // namespace floof::os
