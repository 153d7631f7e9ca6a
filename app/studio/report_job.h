#pragma once

#include <filesystem>
#include <optional>

#include "os/process.h"

namespace floof {

/// Has another process run `floof doctor --report`, so that a driver that crashes in it spares the studio.
class ReportJob {
public:
    /// Throws Error if the process cannot be started.
    void start();

    bool busy() const { return doctor_.has_value(); }

    /// The report's file, once, when it has been written. Throws Error if none was.
    std::optional<std::filesystem::path> poll();

private:
    std::optional<os::Process> doctor_;
    std::filesystem::path file_;
};

}  // namespace floof
