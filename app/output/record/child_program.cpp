#include "output/record/child_program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <thread>

#include "core/error.h"
#include "core/text.h"

namespace floof {
namespace {

/// Returns an errno.
int spawn(pid_t& id, std::vector<std::string>& command, int pipe, int pipe_as, int messages) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, pipe, pipe_as);
    posix_spawn_file_actions_adddup2(&files, messages, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&files, pipe_as == STDIN_FILENO ? STDOUT_FILENO : STDIN_FILENO, "/dev/null",
                                     O_RDWR, 0);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    const int error = posix_spawnp(&id, arguments[0], &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

/// The first line names the cause; the rest tell of its effects.
std::string first_line(const Descriptor& messages) {
    std::string text(1024, '\0');
    text.resize(std::max<ssize_t>(pread(messages.get(), text.data(), text.size(), 0), 0));
    return std::string(trim(split(text, '\n').front()));
}

}  // namespace

ChildProgram::ChildProgram(std::vector<std::string> command, Pipe direction, const std::string& name)
    : messages_(memfd_create("messages", MFD_CLOEXEC)) {
    survive_broken_pipes();
    std::array<int, 2> ends{};
    if (!messages_ || pipe2(ends.data(), O_CLOEXEC) != 0) {
        fail("{}: cannot start {} ({}); close some programs", name, command[0], system_cause());
    }
    const bool to_child = direction == Pipe::kToChild;
    pipe_ = Descriptor(ends[to_child ? 1 : 0]);
    const Descriptor childs_end(ends[to_child ? 0 : 1]);
    if (to_child) {
        fcntl(pipe_.get(), F_SETFL, O_NONBLOCK);
    }
    errno = spawn(id_, command, childs_end.get(), to_child ? STDIN_FILENO : STDOUT_FILENO, messages_.get());
    if (errno != 0) {
        fail("{}: needs the {} program, which cannot be started ({}); install it, as with `sudo apt install ffmpeg`",
             name, command[0], system_cause());
    }
}

ChildProgram::~ChildProgram() {
    if (id_ != 0) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

std::size_t ChildProgram::read(std::span<std::byte> bytes) const {
    std::size_t filled = 0;
    while (filled < bytes.size()) {
        const ssize_t got = ::read(pipe_.get(), &bytes[filled], bytes.size() - filled);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            break;
        }
        filled += std::max<ssize_t>(got, 0);
    }
    return filled;
}

std::string ChildProgram::finish(std::chrono::seconds patience) {
    pipe_ = {};
    const auto deadline = std::chrono::steady_clock::now() + patience;
    int status = 0;
    while (id_ != 0 && waitpid(id_, &status, WNOHANG) == 0) {
        if (std::chrono::steady_clock::now() > deadline) {
            id_ = 0;  // Left alone, it may yet finish its file.
            return "it does not answer";
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    id_ = 0;
    const std::string message = first_line(messages_);
    // FFmpeg 5 exits with 0 even when it could not write the end of its file.
    return !message.empty() || status == 0 ? message : "it was ended from outside";
}

}  // namespace floof
