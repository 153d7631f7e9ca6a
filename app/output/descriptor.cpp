#include "output/descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "core/error.h"
#include "core/text.h"

namespace floof {

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        close(number_);
    }
}

bool write_to_pipe(const Descriptor& pipe, std::span<const std::byte> bytes, const Patience& patience) {
    using Clock = std::chrono::steady_clock;
    constexpr int kPollMilliseconds = 50;
    Clock::time_point deadline = Clock::time_point::max();
    while (!bytes.empty()) {
        const ssize_t written = write(pipe.get(), bytes.data(), bytes.size());
        if (written >= 0) {
            bytes = bytes.subspan(written);
            continue;
        }
        if ((errno != EAGAIN && errno != EINTR) || Clock::now() > deadline) {
            return false;
        }
        if (patience.hurried) {
            deadline = std::min(deadline, Clock::now() + patience.once_hurried);
        }
        pollfd room{pipe.get(), POLLOUT};
        poll(&room, 1, kPollMilliseconds);
    }
    return true;
}

void size_pipe_for(const Descriptor& pipe, std::size_t picture_bytes) {
    constexpr std::size_t kMostForAnyUser = 1U << 20U;
    fcntl(pipe.get(), F_SETPIPE_SZ, static_cast<int>(std::min(picture_bytes, kMostForAnyUser)));
}

void survive_broken_pipes() {
    std::signal(SIGPIPE, SIG_IGN);
}

std::string system_cause() {
    return to_lower(std::generic_category().message(errno));
}

void make_folder_for(const std::filesystem::path& file, std::string_view name) {
    const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        fail("{}: cannot make the folder {} ({}); choose another", name, folder.string(), error.message());
    }
}

}  // namespace floof
