#include "process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "core/error.h"
#include "core/files.h"
#include "support/eventually.h"

namespace floof::test {

Process::Process(std::vector<std::string> command) {
    command.insert(command.begin(), "env");
    std::vector<char*> words(command.size() + 1);
    for (std::size_t index = 0; index < command.size(); ++index) {
        words[index] = command[index].data();
    }
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, logs_.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, logs_.write("err", "").c_str(), O_WRONLY, 0);
    const int error = posix_spawnp(&id_, words[0], &files, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        fail("cannot start {}", command[1]);
    }
}

Process::~Process() {
    send(SIGTERM);
    if (wait() == -1) {
        send(SIGKILL);
        wait();
    }
}

int Process::wait() {
    eventually([&] { return !running(); });
    return status_.value_or(-1);
}

bool Process::running() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !status_;
}

void Process::send(int signal) {
    if (running()) {
        kill(id_, signal);
    }
}

std::string Process::out() const {
    return read_file(logs_ / "out", 1 << 24);
}

std::string Process::err() const {
    return read_file(logs_ / "err", 1 << 24);
}

std::vector<std::string> floof_command(const ScratchFolder& home, const std::vector<std::string>& arguments,
                                       const std::vector<std::string>& settings) {
    std::vector<std::string> command = {"--chdir=" + home.path().string(), "--unset=DISPLAY", "--unset=WAYLAND_DISPLAY",
                                        "XDG_CONFIG_HOME=" + (home / "config").string(),
                                        "XDG_DATA_HOME=" + (home / "data").string()};
    command.push_back("XDG_RUNTIME_DIR=" + (home / "run").string());
    command.push_back("XDG_STATE_HOME=" + (home / "state").string());
    command.push_back("PIPEWIRE_REMOTE=" + (home / "run/pipewire-0").string());
    command.insert(command.end(), settings.begin(), settings.end());
    command.emplace_back(FLOOF_PROGRAM);
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

}  // namespace floof::test
