#include "runtime/control_socket.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <optional>

#include "core/error.h"
#include "core/paths.h"
#include "core/text.h"
#include "output/descriptor.h"
#include "platform/poll_thread.h"

// A request is its words, each ended by a NUL, and then the end of the stream. A reply is the exit status as one digit,
// then its text.

namespace floof {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kLongestRequest = 65536;
constexpr int kSlowestClientMilliseconds = 5000;
constexpr int kSlowestServerSeconds = 60;

std::string socket_name(int process) {
    return fmt::format("{}.sock", process);
}

/// Closed if there is no such folder.
Descriptor open_private_folder() {
    const fs::path path = control_folder();
    Descriptor folder(open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
    struct stat about{};
    if (folder && (fstat(folder.get(), &about) != 0 || !S_ISDIR(about.st_mode) || about.st_uid != geteuid() ||
                   (about.st_mode & 077) != 0)) {
        fail("{}: must be a folder that only you can open; remove it, and Floof will make it again", path.string());
    }
    return folder;
}

/// It goes through the folder's descriptor, as a socket's path may have only 107 bytes.
int reach(int (*call)(int, const sockaddr*, socklen_t), const Descriptor& socket, const Descriptor& folder,
          const std::string& name) {
    sockaddr_un address{.sun_family = AF_UNIX};
    fmt::format("/proc/self/fd/{}/{}", folder.get(), name).copy(address.sun_path, sizeof address.sun_path - 1);
    return call(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

Descriptor make_socket(int flags = 0) {
    return Descriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0));
}

void limit_waits(const Descriptor& socket, int seconds) {
    const timeval limit{.tv_sec = seconds};
    setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
}

void send_all(const Descriptor& socket, std::string_view bytes) {
    for (ssize_t sent = 0;
         !bytes.empty() && (sent = send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL)) > 0;) {
        bytes.remove_prefix(sent);
    }
}

/// Nothing unless the stream ends properly, while `may_go_on` says so.
std::optional<std::string> read_all(const Descriptor& socket, const std::function<bool(std::size_t)>& may_go_on) {
    std::string bytes;
    for (std::array<char, 4096> buffer{}; may_go_on(bytes.size());) {
        const ssize_t count = read(socket.get(), buffer.data(), buffer.size());
        if (count <= 0) {
            return count == 0 ? std::optional(bytes) : std::nullopt;
        }
        bytes.append(buffer.data(), count);
    }
    return std::nullopt;
}

}  // namespace

fs::path control_folder() {
    const char* runtime = std::getenv("XDG_RUNTIME_DIR");
    return runtime != nullptr && runtime[0] == '/' ? fs::path(runtime) / "floof" : user_cache_dir() / "control";
}

class ControlServer::Listener {
public:
    Listener(int process, Handler handler) : name_(socket_name(process)), handler_(std::move(handler)) {
        std::error_code ignored;
        fs::create_directories(control_folder().parent_path(), ignored);
        mkdir(control_folder().c_str(), 0700);
        listening_processes();
        folder_ = open_private_folder();
        // It gets its name only once it listens, or it could be taken for stale.
        const std::string early = name_ + ".new";
        unlinkat(folder_.get(), early.c_str(), 0);
        if (!folder_ || reach(bind, socket_, folder_, early) != 0 ||
            fchmodat(folder_.get(), early.c_str(), 0600, 0) != 0 || listen(socket_.get(), 64) != 0 ||
            renameat(folder_.get(), early.c_str(), folder_.get(), name_.c_str()) != 0) {
            fail("{}: cannot hold a socket; point XDG_RUNTIME_DIR at a folder that you can write to",
                 control_folder().string());
        }
        thread_.emplace([this](const PollThread& thread) {
            while (thread.wait_for(socket_.get())) {
                serve(Descriptor(accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC)), thread);
            }
        });
    }

    ~Listener() { unlinkat(folder_.get(), name_.c_str(), 0); }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

private:
    void serve(const Descriptor& client, const PollThread& thread) const {
        ucred peer{};
        socklen_t size = sizeof peer;
        if (getsockopt(client.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != geteuid()) {
            return;
        }
        const std::optional<std::string> request = read_all(client, [&](std::size_t length) {
            return length <= kLongestRequest && thread.wait_for(client.get(), kSlowestClientMilliseconds);
        });
        if (request && request->ends_with('\0')) {
            const std::vector<std::string_view> words = split(*request, '\0');
            limit_waits(client, 1);
            send_all(client, answer({words.begin(), words.end() - 1}));
        }
    }

    std::string answer(const std::vector<std::string>& words) const {
        try {
            return '0' + handler_(words);
        } catch (const UsageError& error) {
            return std::string("2") + error.what();
        } catch (const std::exception& error) {
            return std::string("1") + error.what();
        }
    }

    std::string name_;
    Handler handler_;
    Descriptor folder_;
    Descriptor socket_ = make_socket(SOCK_NONBLOCK);
    std::optional<PollThread> thread_;
};

ControlServer::ControlServer(int process, Handler handler)
    : listener_(std::make_unique<Listener>(process, std::move(handler))) {}

ControlServer::~ControlServer() = default;

std::vector<int> listening_processes() {
    const Descriptor folder = open_private_folder();
    std::vector<int> processes;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(control_folder(), ignored)) {
        const std::string name = entry.path().filename();
        int process = 0;
        std::from_chars(name.data(), name.data() + name.size(), process);
        if (name != socket_name(process)) {
            continue;
        }
        if (const Descriptor probe = make_socket(SOCK_NONBLOCK);
            reach(connect, probe, folder, name) == 0 || errno == EAGAIN) {
            processes.push_back(process);
        } else if (errno == ECONNREFUSED) {
            unlinkat(folder.get(), name.c_str(), 0);
        }
    }
    std::ranges::sort(processes);
    return processes;
}

std::string send_command(int process, const std::vector<std::string>& words) {
    const Descriptor socket = make_socket();
    limit_waits(socket, kSlowestServerSeconds);
    if (reach(connect, socket, open_private_folder(), socket_name(process)) != 0) {
        fail("no Floof is listening as process {}; `floof ctl status` shows those that are", process);
    }
    send_all(socket, join(words, std::string_view("\0", 1)) + '\0');
    shutdown(socket.get(), SHUT_WR);
    const std::string reply = read_all(socket, [](std::size_t /*length*/) { return true; }).value_or("");
    if (reply.empty()) {
        fail("Floof (process {}) did not answer; it may be stopped or closing", process);
    }
    if (reply[0] == '2') {
        throw UsageError(reply.substr(1));
    }
    if (reply[0] != '0') {
        throw Error(reply.substr(1));
    }
    return reply.substr(1);
}

}  // namespace floof
