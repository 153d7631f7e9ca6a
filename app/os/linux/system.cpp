#include "os/system.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <fstream>

#include "os/environment.h"

namespace floof::os {
namespace {

/// From the first line that starts with `key`, as in `KEY="value"` or `key : value`.
std::string value_in(const char* file, std::string_view key) {
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t start = line.find_first_not_of(" \t:=\"", key.size());
        if (line.starts_with(key) && start != std::string::npos) {
            return line.substr(start, line.find('"', start) - start);
        }
    }
    return "";
}

}  // namespace

SystemInfo describe_system() {
    utsname kernel{};
    uname(&kernel);
    const std::string desktop = environment("XDG_CURRENT_DESKTOP");
    const std::string session = environment("XDG_SESSION_TYPE");
    return {.name = value_in("/etc/os-release", "PRETTY_NAME"),
            .kernel = std::string(kernel.sysname) + ' ' + kernel.release + ' ' + kernel.machine,
            .desktop = desktop + (desktop.empty() || session.empty() ? "" : " on ") + session,
            .processor = value_in("/proc/cpuinfo", "model name"),
            .memory_bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE)};
}

std::string install_advice(const std::string& package) {
    return "install it (sudo apt install " + package + ")";
}

}  // namespace floof::os
