#pragma once

#include <string>

namespace floof {

enum class FileButton { kNone, kChoose, kClear };

/// Fills the rest of a row with a picture's name, and a way to clear it if there is one. Gives what was just pressed.
FileButton file_button(const std::string& name);

}  // namespace floof
