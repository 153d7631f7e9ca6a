#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "support/folders.h"

namespace floof::test {

/// A running program, whose output goes to files. It is ended, if need be, with this object.
class Process {
public:
    /// `command` is given to env(1), so it may start with NAME=VALUE and -u NAME.
    explicit Process(std::vector<std::string> command);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// The exit status, or 128 plus the signal that ended it, or -1 if it would not end.
    int wait();
    bool running();
    void send(int signal);

    std::string out() const;
    std::string err() const;

private:
    ScratchFolder logs_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

/// The command that runs Floof in `home`, with its user folders there too, and with no display but one in `settings`.
std::vector<std::string> floof_command(const ScratchFolder& home, const std::vector<std::string>& arguments,
                                       const std::vector<std::string>& settings = {});

}  // namespace floof::test
