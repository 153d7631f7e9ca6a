#include "os/local_channel.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstring>
#include <stdexcept>
#include <thread>

#include "os/folders.h"
#include "os/utf8.h"
#include "os/windows/user_only.h"

// Each server has a named pipe that only the user can open, and only from this computer. A request and a reply are each
// a length and that many bytes. A server closes an empty request at once, which shows that it is running. Servers are
// found by a file that each holds, and that Windows deletes when it ends.

namespace floof::os {
namespace fs = std::filesystem;
namespace {

constexpr std::uint32_t kLongestRequest = 65536;
constexpr std::uint32_t kLongestReply = 1U << 26U;
constexpr std::chrono::milliseconds kSlowestClient{1500};  // Under a client's patience, as others wait meanwhile.
constexpr std::chrono::minutes kSlowestServer{1};
constexpr std::chrono::milliseconds kBetweenProbes{250};

std::wstring pipe_name(int number) {
    return LR"(\\.\pipe\floof-)" + user_identifier() + L'-' + std::to_wstring(number);
}

std::string marker_name(int number) {
    return std::to_string(number) + ".pipe";
}

void send_message(const Handle& pipe, std::string_view text, std::chrono::milliseconds longest_wait) {
    const auto length = static_cast<std::uint32_t>(text.size());
    const std::string message = std::string(reinterpret_cast<const char*>(&length), sizeof length).append(text);
    std::optional<std::size_t> sent;
    for (std::string_view rest = message; !rest.empty() && (sent = write_to_pipe(pipe, rest, longest_wait)) > 0U;) {
        rest.remove_prefix(*sent);
    }
}

/// Nothing unless they all come.
std::optional<std::string> receive_bytes(const Handle& pipe, std::size_t size, std::chrono::milliseconds longest_wait) {
    std::string bytes(size, '\0');
    DWORD count = 0;
    for (std::size_t filled = 0; filled < size; filled += count) {
        if (wait_for_bytes(pipe, longest_wait).value_or(0) == 0 ||
            ReadFile(native(pipe), &bytes[filled], size - filled, &count, nullptr) == FALSE) {
            return std::nullopt;
        }
    }
    return bytes;
}

std::optional<std::string> receive_message(const Handle& pipe, std::uint32_t most,
                                           std::chrono::milliseconds longest_wait) {
    std::uint32_t length = 0;
    const std::optional<std::string> start = receive_bytes(pipe, sizeof length, longest_wait);
    if (!start) {
        return std::nullopt;
    }
    std::memcpy(&length, start->data(), sizeof length);
    return length <= most ? receive_bytes(pipe, length, longest_wait) : std::nullopt;
}

/// Closed, with GetLastError() set, if it cannot be opened. The server learns who we are, but cannot act as us.
Handle open_client(const std::wstring& name) {
    return own(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
                           SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION, nullptr));
}

/// Connects and sends. If the pipe that it gives is closed, `is_busy` says whether there is a server all the same.
Handle send_request(int number, std::string_view request, std::chrono::milliseconds longest, bool& is_busy) {
    const std::wstring name = pipe_name(number);
    const ULONGLONG deadline = GetTickCount64() + wait_milliseconds(longest);
    for (;; Sleep(1)) {
        Handle pipe = open_client(name);
        is_busy = !pipe && GetLastError() == ERROR_PIPE_BUSY;
        if (pipe && !is_owned_by_user(pipe)) {
            throw std::runtime_error(narrow(name) + ": belongs to another user, so Floof sent it nothing");
        }
        if (pipe) {
            send_message(pipe, request, longest);
        }
        if (!is_busy || GetTickCount64() >= deadline) {
            return pipe;
        }
    }
}

/// Or is closed.
bool becomes_readable(const Handle& pipe, std::chrono::milliseconds within) {
    return wait_for_bytes(pipe, within) != 0U;
}

}  // namespace

bool ChannelRequest::is_awaited() const {
    return wait_for_bytes(client_, {}).has_value();
}

void ChannelRequest::reply(std::string_view bytes) const {
    send_message(client_, bytes, std::chrono::seconds(1));
}

std::string channel_location() {
    return to_utf8(user_folder(UserFolder::kCache) / "floof" / "control");
}

class ChannelServer::Listener {
public:
    Listener(int number, Handler handler) : name_(pipe_name(number)), handler_(std::move(handler)) {
        // As the first instance, it cannot be joined to a pipe that somebody else has made under our name.
        Handle first = make_instance(FILE_FLAG_FIRST_PIPE_INSTANCE);
        if (!first) {
            throw std::runtime_error(narrow(name_) + ": another program has taken this pipe; start Floof again");
        }
        const fs::path folder = to_path(channel_location());
        for (int attempt = 0; attempt < 5; ++attempt) {  // Another Floof may be making the same folders.
            std::error_code error;
            fs::create_directories(folder, error);
            if (!error) {
                break;
            }
            Sleep(10);
        }
        marker_ = own(CreateFileW(extended_path(folder / marker_name(number)).c_str(), GENERIC_WRITE,
                                  FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, CREATE_ALWAYS,
                                  FILE_FLAG_DELETE_ON_CLOSE, nullptr));
        if (!marker_) {
            const std::string cause = windows_error().message();
            throw std::runtime_error(channel_location() + ": cannot be written (" + cause +
                                     "); remove it, and Floof will make it again");
        }
        thread_ = std::thread(&Listener::listen, this, std::move(first));
    }

    ~Listener() {
        stopping_ = true;
        const Handle wakes_the_thread = open_client(name_);
        thread_.join();
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

private:
    Handle make_instance(DWORD flags) {
        constexpr DWORD kCapacity = 4 * kLongestRequest;
        return own(CreateNamedPipeW(name_.c_str(), PIPE_ACCESS_DUPLEX | flags, PIPE_REJECT_REMOTE_CLIENTS,
                                    PIPE_UNLIMITED_INSTANCES, kCapacity, kCapacity, 0, user_only_.attributes()));
    }

    void listen(Handle waiting) {
        while (waiting && !stopping_) {
            ConnectNamedPipe(native(waiting), nullptr);
            // The next instance is made first, so that the name is never free.
            Handle client = std::exchange(waiting, make_instance(0));
            const std::optional<std::string> request =
                stopping_ ? std::nullopt : receive_message(client, kLongestRequest, kSlowestClient);
            if (request && !request->empty()) {
                handler_(ChannelRequest(std::move(client), *request));
            }
        }
    }

    const std::wstring name_;
    Handler handler_;
    UserOnly user_only_;
    Handle marker_;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

ChannelServer::ChannelServer(int number, Handler handler)
    : listener_(std::make_unique<Listener>(number, std::move(handler))) {}

ChannelServer::~ChannelServer() = default;

std::vector<int> channel_servers() {
    std::vector<int> numbers;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(to_path(channel_location()), ignored)) {
        const std::string name = to_utf8(entry.path().filename());
        int number = 0;
        std::from_chars(name.data(), name.data() + name.size(), number);
        if (name != marker_name(number)) {
            continue;
        }
        const std::wstring pipe = pipe_name(number);
        if (const Handle probe = open_client(pipe); probe || GetLastError() == ERROR_PIPE_BUSY) {
            numbers.push_back(number);
        } else if (GetLastError() == ERROR_FILE_NOT_FOUND) {
            fs::remove(entry.path(), ignored);  // The power failed.
        }
    }
    std::ranges::sort(numbers);
    return numbers;
}

bool channel_server_responds(int number, std::chrono::milliseconds within) {
    bool is_busy = false;
    const Handle probe = send_request(number, "", within, is_busy);
    return probe && becomes_readable(probe, within);
}

ChannelReply ask_channel_server(int number, std::string_view request, std::chrono::milliseconds longest_silence) {
    using enum ChannelReply::Outcome;
    const auto deadline = std::chrono::steady_clock::now() + kSlowestServer;
    bool is_busy = false;
    const Handle pipe = send_request(number, request, longest_silence, is_busy);
    if (!pipe) {
        return {is_busy ? kSilent : kNoServer};  // A suspended server makes no new instance.
    }
    while (!becomes_readable(pipe, kBetweenProbes)) {
        if (std::chrono::steady_clock::now() > deadline ||
            (!channel_server_responds(number, longest_silence) && !becomes_readable(pipe, kBetweenProbes))) {
            return {kSilent};
        }
    }
    return {kEnded, receive_message(pipe, kLongestReply, longest_silence).value_or("")};
}

}  // namespace floof::os
