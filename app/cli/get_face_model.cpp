#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "cli/command.h"
#include "core/error.h"
#include "core/paths.h"

namespace floof {

void run_get_face_model(const Arguments& arguments) {
    bool full = false;
    arguments.parse(std::array{Option{"--full", &full, "", "Try for the full model even if the fallback is there."}});
    const std::filesystem::path script = face_model_script();
    execl(script.c_str(), script.c_str(), full ? "--full" : nullptr, nullptr);
    fail("{}: cannot be run: {}; install Floof again", script.string(), std::strerror(errno));
}

}  // namespace floof
