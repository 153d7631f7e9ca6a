#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "os/pipe.h"

namespace floof::os {

int process_id();

/// Where a child's standard streams lead. Its input is empty, and its output is dropped, unless this says otherwise.
enum class Streams {
    kNone,
    kPipeInput,
    kPipeOutput,
    kPipeOutputAndErrors,
    kInherit,  ///< It shares ours.
};

struct Command {
    /// The program, as a path or a name on the PATH, and then its arguments. No shell reads them.
    std::vector<std::string> words;
    Streams streams = Streams::kNone;
    /// Each is NAME=VALUE, and overrides our own.
    std::vector<std::string> environment;
    /// The terminal's Ctrl-C does not reach it, and stopping it also stops what it has started.
    bool own_group = true;
};

/// A function of this program that runs in a child process, where a crash or a hang harms nothing else.
struct Task {
    std::string name;
    std::function<std::string(const std::string& argument, std::string_view input)> run;
};

/// A task's exit code if it could not get memory. It ends there and then, as a library might hide the exception.
inline constexpr int kTaskOutOfMemory = 12;

/// Call it first in main(). If this process was started for the task, it runs it and does not return.
void serve_task(const Task& task, const std::vector<std::string>& command_line);

struct Exit {
    std::optional<int> code;  ///< Nothing if it crashed or was killed.
    /// The most memory that it held. The system may count our own peak too, so measure before growing.
    std::size_t peak_bytes = 0;
    bool was_killed = false;  ///< Ended by force, as the system does when memory runs out, and not by its own crash.

    bool succeeded() const { return code == 0; }
};

/// A child process. It is killed with this object unless it has ended or was detached.
/// The constructors throw std::system_error if it cannot be started.
class Process {
public:
    explicit Process(const Command& command);

    /// What the task returns comes through pipe(). The child also ends if the calling thread does, or Floof is killed.
    /// A task that serve_task() was not given runs only on a system that can copy a process.
    Process(const Task& task, const std::string& argument, std::string_view input);

    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Assign an empty Pipe to end the child's input.
    Pipe& pipe() { return pipe_; }

    Exit wait();

    /// Gives nothing if it still runs after `timeout`.
    std::optional<Exit> wait_for(std::chrono::milliseconds timeout);

    /// The start of what it has written to standard error, unless that is piped or inherited.
    std::string errors() const;

    /// Asks it to clean up and end. On Windows only a Floof can be asked, and any other program is ended at once.
    void request_stop();

    /// Lets it outlive this object.
    void detach() { detached_ = true; }

private:
    struct Child;

    std::unique_ptr<Child> child_;
    Pipe pipe_;
    bool detached_ = false;
};

}  // namespace floof::os
