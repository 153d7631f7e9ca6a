#pragma once

#include <cstdint>
#include <string>

namespace floof::os {

/// What is not known is empty, or 0. None of it names the user or the computer.
struct SystemInfo {
    std::string name;  ///< Such as "Debian GNU/Linux 12 (bookworm)".
    std::string kernel;
    std::string desktop;
    std::string processor;
    std::uint64_t memory_bytes = 0;
};

SystemInfo describe_system();

/// What to do about a missing program, which is in this Debian package, and comes with Floof on Windows.
std::string install_advice(const std::string& package);

}  // namespace floof::os
