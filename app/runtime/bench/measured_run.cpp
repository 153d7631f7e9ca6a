#include "runtime/bench/measured_run.h"

#include <chrono>

#include "core/error.h"
#include "core/text.h"
#include "os/folders.h"
#include "os/process.h"
#include "os/utf8.h"
#include "platform/gpu_choice.h"

namespace floof {

RunCost run_self(std::vector<std::string> arguments, std::vector<std::string> environment) {
    const std::string shown = join(arguments, " ");
    arguments.insert(arguments.begin(), os::to_utf8(os::program_path()));
    if (const std::optional<std::string> gpu = gpu_variable()) {
        environment.push_back(*gpu);
    }
    const auto start = std::chrono::steady_clock::now();
    os::Exit exit;
    try {
        exit = os::Process({.words = std::move(arguments), .environment = std::move(environment), .own_group = false})
                   .wait();
    } catch (const std::system_error& error) {
        fail("`floof {}` cannot be started: {}; close some programs", shown, error.what());
    }
    if (!exit.succeeded()) {
        fail("`floof {}` failed; run it yourself to see why", shown);
    }
    return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
            static_cast<double>(exit.peak_bytes) / (1U << 20U)};
}

}  // namespace floof
