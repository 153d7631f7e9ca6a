#include "runtime/support/run_log.h"

#include <fmt/core.h>

#include <fstream>
#include <iterator>

#include "core/log.h"
#include "core/version.h"
#include "os/crash.h"
#include "os/files.h"
#include "os/folders.h"
#include "os/utf8.h"

namespace floof {
namespace {

std::filesystem::path log_folder() {
    return os::user_folder(os::UserFolder::kState) / "floof";
}

std::filesystem::path untold_crash_file() {
    return log_folder() / "new crash.txt";
}

std::filesystem::path told_crash_file() {
    return log_folder() / "crash.txt";
}

}  // namespace

void start_run_log(std::string_view command) {
    std::error_code ignored;
    std::filesystem::create_directories(log_folder(), ignored);
    const std::string run = fmt::format("Floof {}, {}", version(), command);
    keep_log(log_folder() / "floof.log", run);
    os::note_crashes(untold_crash_file(), fmt::format("{}, started at {}", run, log_time()));
}

std::optional<std::string> take_crash_message() {
    if (os::replace_file(untold_crash_file(), told_crash_file())) {
        return std::nullopt;
    }
    return fmt::format(
        "Floof crashed the last time that it ran, and left a note in {}. To report it, choose Help > Write a report in "
        "the studio, or run `floof doctor --report`, and send the file that it writes.",
        os::to_utf8(told_crash_file()));
}

std::string last_crash_note() {
    for (const std::filesystem::path& path : {untold_crash_file(), told_crash_file()}) {
        if (std::ifstream file(path); file) {
            return {std::istreambuf_iterator<char>(file), {}};
        }
    }
    return "";
}

}  // namespace floof
