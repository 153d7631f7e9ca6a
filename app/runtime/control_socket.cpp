#include "runtime/control_socket.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

// A request is its words, each ended by a NUL. A reply is the exit status as one digit, and then its text.

namespace floof {
namespace {

constexpr std::chrono::seconds kLongestSilence{3};

std::string answer_request(const ControlServer::Handler& handler, const std::vector<std::string>& words,
                           const os::ChannelRequest& request) {
    try {
        return '0' + handler(words, [&] { return request.is_awaited(); });
    } catch (const UsageError& error) {
        return std::string("2") + error.what();
    } catch (const std::exception& error) {
        return std::string("1") + error.what();
    }
}

/// The channel's failures are already worded for the user.
template <typename Action>
auto on_channel(const Action& action) {
    try {
        return action();
    } catch (const std::runtime_error& error) {
        throw Error(error.what());
    }
}

}  // namespace

ControlServer::ControlServer(int process, Handler handler, IsQuick is_quick, int longest_queue)
    : handler_(std::move(handler)),
      is_quick_(std::move(is_quick)),
      longest_queue_(longest_queue),
      server_(on_channel([&] { return os::ChannelServer(process, std::bind_front(&ControlServer::take, this)); })) {}

void ControlServer::take(os::ChannelRequest request) {
    if (!request.text().ends_with('\0')) {
        return;
    }
    const std::vector<std::string_view> parts = split(request.text(), '\0');
    const std::vector<std::string> words(parts.begin(), parts.end() - 1);
    CommandQueue& queue = is_quick_ && is_quick_(words) ? quick_queue_ : queue_;
    if (queue.length >= longest_queue_) {
        request.reply("1too many commands are waiting already, so nothing was changed; try again in a moment");
        return;
    }
    ++queue.length;
    queue.worker.post([this, &queue, words, request = std::move(request)] {
        const std::string reply = !closing_ && request.is_awaited() ? answer_request(handler_, words, request) : "";
        --queue.length;
        request.reply(reply);
    });
}

std::vector<int> listening_processes() {
    return on_channel(os::channel_servers);
}

std::vector<int> responding_processes(const std::vector<int>& processes) {
    std::vector<std::future<bool>> probes(processes.size());
    std::ranges::transform(processes, probes.begin(), [](int process) {
        return std::async(std::launch::async, os::channel_server_responds, process, std::chrono::seconds(1));
    });
    std::vector<int> responding;
    for (std::size_t at = 0; at < processes.size(); ++at) {
        if (on_channel([&] { return probes[at].get(); })) {
            responding.push_back(processes[at]);
        }
    }
    return responding;
}

std::string send_command(int process, const std::vector<std::string>& words) {
    const std::string request = join(words, std::string_view("\0", 1)) + '\0';
    const auto [outcome, reply] = on_channel([&] { return os::ask_channel_server(process, request, kLongestSilence); });
    if (outcome == os::ChannelReply::Outcome::kNoServer) {
        fail("no Floof is listening as process {}; `floof ctl status` shows those that are", process);
    }
    if (outcome == os::ChannelReply::Outcome::kSilent) {
        fail("Floof (process {}) did not answer, so the command is withdrawn; it may be stuck or suspended", process);
    }
    if (reply.empty()) {
        fail("Floof (process {}) did not answer; it may be closing", process);
    }
    if (reply.front() == '2') {
        throw UsageError(reply.substr(1));
    }
    if (reply.front() != '0') {
        throw Error(reply.substr(1));
    }
    return reply.substr(1);
}

}  // namespace floof
