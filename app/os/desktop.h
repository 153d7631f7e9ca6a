#pragma once

#include <filesystem>

#include "os/process.h"

namespace floof::os {

/// Opens a file or a folder in the program that the user's desktop has for it. The command fails if there is no such
/// program, and it may run for as long as that program does.
Command open_command(const std::filesystem::path& file);

/// False if a scale of 1 may only mean that the desktop has no such setting.
bool always_states_screen_scale();

}  // namespace floof::os
