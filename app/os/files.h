#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>

#include "os/handle.h"

// What std::filesystem and the standard streams cannot do. Open a stream with a path, never with a string.

namespace floof::os {

/// Why this thread's last call to the system failed, such as one that a standard stream made.
std::error_code last_error();

enum class Access { kRead, kWrite };

/// Why the user may not do that to a file or a folder; no error if they may.
std::error_code check_access(const std::filesystem::path& path, Access access);

/// Whether the name itself leads elsewhere: a symbolic link, or a junction. On Windows std::filesystem sees neither.
bool is_link(const std::filesystem::path& path);

/// An absolute path, with the part that exists spelt as the disk has it. On Windows a name may be given in any
/// case, in its short form, or with the prefix for long paths.
std::filesystem::path spelt_as_stored(std::filesystem::path path);

/// Whether the system takes them for the same name, without looking at the disk.
bool is_same_name(const std::filesystem::path& a, const std::filesystem::path& b);

/// Makes a file that must not exist yet. With `flush`, it returns only once the disk has the content.
std::error_code write_new_file(const std::filesystem::path& path, std::string_view content, bool flush);

/// Renames a file over another in one step: a reader finds the old content or the new. Where an open file
/// cannot be replaced, it waits a few seconds, and then gives std::errc::device_or_resource_busy.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Makes the renames so far in a folder reach the disk before those that follow.
void flush_folder(const std::filesystem::path& folder);

/// Changes whenever a file is written or replaced. A missing file's is all zeros.
struct FileStamp {
    std::uint64_t identity = 0;
    std::int64_t size = 0;
    std::int64_t modified_nanoseconds = 0;

    bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const std::filesystem::path& file);

/// Holds off others who ask for the same lock, in this process or another. It ends with the object or the process.
/// On a file system without locks, every lock is granted.
class FolderLock {
public:
    enum class Mode { kShared, kExclusive };

    /// Waits for the lock. If the folder cannot be opened, it holds nothing.
    FolderLock(const std::filesystem::path& folder, Mode mode);

    /// An exclusive lock; nothing if another holds one, or the folder cannot be opened.
    static std::optional<FolderLock> try_lock(const std::filesystem::path& folder);

    FolderLock(FolderLock&&) = default;
    ~FolderLock();

private:
    explicit FolderLock(Handle folder) : folder_(std::move(folder)) {}

    Handle folder_;
};

}  // namespace floof::os
