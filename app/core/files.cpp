#include "core/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/error.h"
#include "core/text.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::string last_system_error() {
    return std::generic_category().message(errno);
}

/// Follows a link, so that a save replaces the file and not the link to it.
fs::path save_target(const fs::path& path) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path), error);
    return error ? fs::absolute(path) : resolved;
}

bool write_whole(const fs::path& path, std::string_view content, Durability durability) {
    const File file(std::fopen(path.c_str(), "wbx"));
    return file && std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
           std::fflush(file.get()) == 0 &&
           (durability != Durability::kSurvivesPowerLoss || fsync(fileno(file.get())) == 0);
}

}  // namespace

void require_readable_file(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        fail("{}: no such file; check the path", path.string());
    }
    if (error) {
        fail("{}: cannot read it: {}", path.string(), error.message());
    }
    if (!fs::is_regular_file(status)) {
        fail("{}: is {}, not a file", path.string(), fs::is_directory(status) ? "a folder" : "a device or a pipe");
    }
    if (access(path.c_str(), R_OK) != 0) {
        fail("{}: cannot read it: {}", path.string(), last_system_error());
    }
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    require_readable_file(path);
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    const File file(std::fopen(path.c_str(), "rb"));
    if (error || !file) {
        fail("{}: cannot read it: {}", path.string(), last_system_error());
    }
    if (size > max_bytes) {
        fail("{}: is larger than the limit of {} MB", path.string(), max_bytes >> 20U);
    }
    std::string content(size, '\0');
    content.resize(std::fread(content.data(), 1, content.size(), file.get()));
    if (std::ferror(file.get()) != 0) {
        fail("{}: cannot read it: {}", path.string(), last_system_error());
    }
    return content;
}

void write_file_atomically(const fs::path& path, std::string_view content, Durability durability,
                           const fs::path& shown_as) {
    const std::string name = shown_as.empty() ? path : shown_as;
    const fs::path target = save_target(path);
    std::error_code error;
    fs::create_directories(target.parent_path(), error);
    if (error) {
        fail("{}: cannot make its folder: {}; choose another place", name, error.message());
    }
    const fs::file_status old = fs::status(target, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        fail("{}: is not a plain file, so it cannot be replaced; choose another name", name);
    }

    static std::atomic<unsigned> saves{0};
    const fs::path temporary = target.parent_path() / fmt::format(".floof-{}-{}.tmp", getpid(), saves++);
    fs::remove(temporary, error);  // A killed run with the same process id may have left one.
    const bool written = write_whole(temporary, content, durability);
    if (written && fs::exists(old)) {
        fs::permissions(temporary, old.permissions(), error);
    }
    if (!written || std::rename(temporary.c_str(), target.c_str()) != 0) {
        const std::string cause = last_system_error();
        fs::remove(temporary, error);
        fail("{}: cannot write it: {}; nothing was changed, so free some space or choose another place", name, cause);
    }
}

std::string lower_extension(const fs::path& path) {
    return to_lower(path.extension().string());
}

}  // namespace floof
