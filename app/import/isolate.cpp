#include "import/isolate.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "core/error.h"
#include "import/draft_bytes.h"

namespace floof {
namespace {

constexpr int kPatienceSeconds = 120;
// The last byte of a reply says what it is.
constexpr char kDraftMark = 'D';
constexpr char kErrorMark = 'E';

std::string make_reply(const std::string& file, const std::function<Draft()>& read) {
    try {
        return pack_draft(read()) + kDraftMark;
    } catch (const Error& error) {
        return error.what() + std::string(1, kErrorMark);
    } catch (const std::exception& error) {
        return fmt::format("{}: cannot be read ({}); export or download it again{}", file, error.what(), kErrorMark);
    }
}

[[noreturn]] void run_child(const std::string& file, const std::function<Draft()>& read, int output) {
    const rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
    alarm(kPatienceSeconds);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);  // The C library's last words would be a second message.
    const std::string reply = make_reply(file, read);
    for (std::string_view left = reply; !left.empty();) {
        const ssize_t written = write(output, left.data(), left.size());
        if (written < 0 && errno != EINTR) {
            _exit(1);
        }
        left.remove_prefix(std::max<ssize_t>(written, 0));
    }
    _exit(0);
}

std::string read_to_end(int input) {
    std::string bytes;
    std::string block(std::size_t{1} << 16U, '\0');
    for (ssize_t got = 0; (got = read(input, block.data(), block.size())) > 0 || (got < 0 && errno == EINTR);) {
        bytes.append(block, 0, std::max<ssize_t>(got, 0));
    }
    return bytes;
}

}  // namespace

Draft read_in_isolation(const std::string& file, const std::function<Draft()>& read) {
    int ends[2] = {-1, -1};
    const pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    const std::error_code cause(errno, std::generic_category());
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0) {
        run_child(file, read, ends[1]);
    }
    std::string reply = child < 0 ? "" : read_to_end(ends[0]);
    close(ends[0]);
    if (child < 0) {
        fail("{}: cannot start a process to read it: {}; close some programs and try again", file, cause.message());
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (status != 0 || reply.empty()) {
        fail("{}: is damaged, and {} the model reader; export it again, best as GLB", file,
             WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM ? "stalled" : "crashed");
    }
    const char mark = reply.back();
    reply.pop_back();
    if (mark != kDraftMark) {
        throw Error(reply);
    }
    return unpack_draft(reply);
}

}  // namespace floof
