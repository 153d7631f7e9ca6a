#pragma once

#include <string>

namespace floof {

/// Connects to the user's PipeWire, and gives the library's version. Throws Error, with what to do, if it cannot.
std::string check_pipewire_daemon();

}  // namespace floof
