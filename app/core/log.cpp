#include "core/log.h"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <cstdio>
#include <fstream>
#include <mutex>
#include <tuple>

#include "os/files.h"
#include "os/process.h"

namespace floof {
namespace {

constexpr std::int64_t kMostLogBytes = 256 << 10;

struct LogFile {
    std::mutex mutex;
    std::filesystem::path path;
};

/// Never destroyed, as a thread may still log while the program exits.
LogFile& log_file() {
    static auto* const file = new LogFile;
    return *file;
}

/// The file is opened for each line, since other runs of Floof write to it too, and may rename it.
void append_to_log(std::string_view line) {
    LogFile& file = log_file();
    const std::lock_guard lock(file.mutex);
    if (file.path.empty()) {
        return;
    }
    if (os::stamp_of(file.path).size >= kMostLogBytes) {
        std::ignore = os::replace_file(file.path, std::filesystem::path(file.path).replace_extension(".old.log"));
    }
    std::ofstream(file.path, std::ios::app) << fmt::format("{} [{}] {}\n", log_time(), os::process_id(), line);
}

void write_line(std::string_view kind, std::string_view message) {
    const std::string line = fmt::format("{}{}", kind, message);
    append_to_log(line);
    std::fputs(fmt::format("floof: {}\n", line).c_str(), stderr);
}

}  // namespace

void log_info(std::string_view message) {
    write_line("", message);
}

void log_warning(std::string_view message) {
    write_line("warning: ", message);
}

void log_error(std::string_view message) {
    write_line("error: ", message);
}

void keep_log(const std::filesystem::path& file, std::string_view first_line) {
    {
        const std::lock_guard lock(log_file().mutex);
        log_file().path = file;
    }
    append_to_log(first_line);
}

std::string log_time() {
    return fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(std::time(nullptr)));
}

}  // namespace floof
