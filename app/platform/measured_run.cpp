#include "platform/measured_run.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>

#include "core/error.h"
#include "core/text.h"

namespace floof {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

RunCost run_self(std::vector<std::string> arguments, std::vector<std::string> environment) {
    arguments.insert(arguments.begin(), "floof");
    for (char** variable = environ; *variable != nullptr; ++variable) {
        environment.emplace_back(*variable);  // The first of two with one name wins.
    }
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&quiet, STDOUT_FILENO, STDERR_FILENO);

    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    int status = 0;
    rusage usage{};
    const bool ran = posix_spawn(&child, "/proc/self/exe", &quiet, nullptr, pointers_to(arguments).data(),
                                 pointers_to(environment).data()) == 0 &&
                     wait4(child, &status, 0, &usage) == child;
    posix_spawn_file_actions_destroy(&quiet);
    if (!ran || status != 0) {
        fail("`{}` failed; run it yourself to see why", join(arguments, " "));
    }
    return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
            static_cast<double>(usage.ru_maxrss) / 1024};
}

}  // namespace floof
