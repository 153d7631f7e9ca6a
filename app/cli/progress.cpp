#include "cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "core/log.h"
#include "platform/stop_signal.h"

namespace floof {

Progress::Progress(std::optional<std::int64_t> total) : total_(total), on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
    erase_line();
}

void Progress::update(std::int64_t done, std::string_view note) {
    const double now = seconds();
    if (now - last_shown_ < (on_terminal_ ? 0.2 : 5)) {
        return;
    }
    last_shown_ = now;
    const std::string line =
        fmt::format("frame {}{}, {:.1f} a second{}", done, total_ ? fmt::format(" of {}", std::max(*total_, done)) : "",
                    static_cast<double>(done) / now, note);
    if (on_terminal_) {
        erase_line();
        fmt::print(stderr, "floof: {}", line);
        line_open_ = true;
    } else {
        log_info(line);
    }
}

std::function<bool(std::int64_t)> Progress::reporter() {
    return [this](std::int64_t done) {
        update(done);
        return !stop_requested();
    };
}

void Progress::finish(std::int64_t done, std::string_view destination) {
    erase_line();
    log_info(fmt::format("wrote {} frame{} to {} in {:.1f} s", done, done == 1 ? "" : "s", destination, seconds()));
}

double Progress::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Progress::erase_line() {
    if (std::exchange(line_open_, false)) {
        std::fputs("\r\033[K", stderr);
    }
}

}  // namespace floof
