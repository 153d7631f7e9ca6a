#include "os/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "os/linux/descriptor.h"

namespace floof::os {
namespace fs = std::filesystem;
namespace {

/// An empty path is the current folder.
Handle open_folder(const fs::path& folder) {
    return Handle(open((folder / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

}  // namespace

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::error_code check_access(const fs::path& path, Access access) {
    return ::access(path.c_str(), access == Access::kRead ? R_OK : W_OK) == 0 ? std::error_code() : last_error();
}

bool is_link(const fs::path& path) {
    std::error_code ignored;
    return fs::is_symlink(path, ignored);
}

std::filesystem::path spelt_as_stored(std::filesystem::path path) {
    return path;
}

bool is_same_name(const std::filesystem::path& a, const std::filesystem::path& b) {
    return a == b;
}

std::error_code write_new_file(const fs::path& path, std::string_view content, bool flush) {
    const Handle file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE));
    const bool written = file && write_all(file, content) && (!flush || fsync(descriptor(file)) == 0);
    return written ? std::error_code() : last_error();
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::rename(from, to, error);
    return error;
}

void flush_folder(const fs::path& folder) {
    if (const Handle opened = open_folder(folder)) {
        fsync(descriptor(opened));
    }
}

FileStamp stamp_of(const fs::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) {
        return {};
    }
    return {status.st_ino, status.st_size, status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

FolderLock::FolderLock(const fs::path& folder, Mode mode) : folder_(open_folder(folder)) {
    TEMP_FAILURE_RETRY(flock(descriptor(folder_), mode == Mode::kExclusive ? LOCK_EX : LOCK_SH));
}

std::optional<FolderLock> FolderLock::try_lock(const fs::path& folder) {
    Handle opened = open_folder(folder);
    if (!opened || (flock(descriptor(opened), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)) {
        return std::nullopt;
    }
    return FolderLock(std::move(opened));
}

FolderLock::~FolderLock() {
    if (folder_) {
        flock(descriptor(folder_), LOCK_UN);  // A child that has just started may still share the descriptor.
    }
}

}  // namespace floof::os
