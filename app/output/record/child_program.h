#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "output/descriptor.h"

namespace floof {

/// One of FFmpeg's programs, started with no shell and joined to us by a pipe. It has a session of its own, so Ctrl-C
/// does not reach it, and it can still finish its file if Floof is killed.
class ChildProgram {
public:
    enum class Pipe { kToChild, kFromChild };

    /// Throws Error, which starts with `name`, if it is not installed.
    ChildProgram(std::vector<std::string> command, Pipe direction, const std::string& name);
    ~ChildProgram();
    ChildProgram(const ChildProgram&) = delete;
    ChildProgram& operator=(const ChildProgram&) = delete;

    /// Writing to it does not block.
    const Descriptor& pipe() const { return pipe_; }

    /// Returns how many it filled, which is fewer than all only at the end.
    std::size_t read(std::span<std::byte> bytes) const;

    /// Closes the pipe and waits. Gives the program's complaint, or nothing if it ended well.
    std::string finish(std::chrono::seconds patience);

private:
    Descriptor pipe_;
    Descriptor messages_;
    pid_t id_ = 0;
};

}  // namespace floof
