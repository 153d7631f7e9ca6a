#include "os/files.h"

#include <cerrno>

#include "os/folders.h"
#include "os/windows/win32.h"

namespace floof::os {
namespace fs = std::filesystem;
namespace {

std::uint64_t joined_halves(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32U | low;
}

/// Of the last step of its real path, in any case. It is the same in every version of Floof.
DWORD hash_of_name(const Handle& folder) {
    std::wstring path(GetFinalPathNameByHandleW(native(folder), nullptr, 0, VOLUME_NAME_NONE), L'\0');
    path.resize(std::min<std::size_t>(
        GetFinalPathNameByHandleW(native(folder), path.data(), path.size(), VOLUME_NAME_NONE), path.size()));
    CharUpperBuffW(path.data(), path.size());
    DWORD hash = 0;
    for (const wchar_t letter : path.substr(path.rfind(L'\\') + 1)) {
        hash = hash * 31 + letter;
    }
    return hash;
}

/// Windows locks no folders, and a lock file inside one would travel with it. So each folder has a byte, chosen by its
/// identity, in one empty file of the user's. The result is closed if the lock is refused or there is no such folder.
Handle lock_folder(const fs::path& folder, DWORD flags) {
    BY_HANDLE_FILE_INFORMATION about{};
    const Handle opened = open_existing(folder, 0);
    if (!opened || GetFileInformationByHandle(native(opened), &about) == FALSE ||
        (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
        return {};
    }
    const fs::path locks = user_folder(UserFolder::kState) / "floof" / "folder locks";
    std::error_code ignored;
    fs::create_directories(locks.parent_path(), ignored);
    Handle file = own(CreateFileW(extended_path(locks).c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_ALWAYS,
                                  FILE_ATTRIBUTE_NORMAL, nullptr));
    if (!file) {
        return open_existing(folder, 0);  // As on a file system without locks.
    }
    OVERLAPPED place{};
    place.Offset = about.nFileIndexLow;
    // On some file systems a new folder gets the index of a removed one, whose lock may still be held.
    place.OffsetHigh = (about.nFileIndexHigh ^ about.dwVolumeSerialNumber ^ hash_of_name(opened)) & 0x3FFFFFFFU;
    const bool is_refused =
        LockFileEx(native(file), flags, 0, 1, 0, &place) == FALSE && GetLastError() == ERROR_LOCK_VIOLATION;
    return is_refused ? Handle() : std::move(file);
}

}  // namespace

std::error_code last_error() {
    return {errno, std::generic_category()};  // The standard streams go through the C library.
}

std::error_code check_access(const fs::path& path, Access access) {
    // For a folder, these are the rights to list it and to add a file.
    const Handle opened = open_existing(path, access == Access::kRead ? FILE_READ_DATA : FILE_WRITE_DATA);
    const DWORD cause = GetLastError();
    // A file that another program holds just now is not forbidden.
    return opened || cause == ERROR_SHARING_VIOLATION ? std::error_code() : windows_error(cause);
}

bool is_link(const fs::path& path) {
    // OneDrive's files are reparse points too, but stand for themselves.
    const Handle opened = open_existing(path, 0, FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO about{};
    return GetFileInformationByHandleEx(native(opened), FileAttributeTagInfo, &about, sizeof about) != FALSE &&
           (about.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           IsReparseTagNameSurrogate(about.ReparseTag) != 0;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): Linux gives it back.
std::filesystem::path spelt_as_stored(std::filesystem::path path) {
    if (const std::wstring text = path.native(); text.starts_with(LR"(\\?\)") || text.starts_with(LR"(\\.\)")) {
        const std::wstring rest = text.substr(4);
        path = rest.starts_with(LR"(UNC\)") ? L'\\' + rest.substr(3) : rest.find(L':') == 1 ? rest : text;
    }
    path = path.lexically_normal();  // Windows, too, takes ".." out before it follows any link.
    // Neither a drive nor a share can be looked up, so each gets one case.
    const bool is_on_share = path.root_name().native().size() > 2 && path.has_relative_path();
    const std::filesystem::path inner = path.relative_path();
    std::wstring root = (is_on_share ? path.root_path() / *inner.begin() : path.root_path()).make_preferred();
    (is_on_share ? CharLowerBuffW : CharUpperBuffW)(root.data(), root.size());
    std::filesystem::path stored = root;
    for (const std::filesystem::path& step :
         std::ranges::subrange(std::next(inner.begin(), is_on_share ? 1 : 0), inner.end())) {
        WIN32_FIND_DATAW found{};
        const bool is_plain = !step.empty() && step.native().find_first_of(L"*?<>\"") == std::wstring::npos;
        HANDLE search = is_plain ? FindFirstFileW(extended_path(stored / step).c_str(), &found) : INVALID_HANDLE_VALUE;
        if (search != INVALID_HANDLE_VALUE) {
            FindClose(search);
        }
        stored /= search != INVALID_HANDLE_VALUE ? std::filesystem::path(found.cFileName) : step;
    }
    return stored;
}

bool is_same_name(const std::filesystem::path& a, const std::filesystem::path& b) {
    return std::ranges::equal(a, b, [](const std::filesystem::path& one, const std::filesystem::path& other) {
        return one == other || CompareStringOrdinal(one.c_str(), -1, other.c_str(), -1, TRUE) == CSTR_EQUAL;
    });
}

std::error_code write_new_file(const fs::path& path, std::string_view content, bool flush) {
    const std::wstring name = extended_path(path);
    const Handle file = own(
        CreateFileW(name.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
    const bool written = file && write_all(file, content) && (!flush || FlushFileBuffers(native(file)) != FALSE);
    return written ? std::error_code() : windows_error();
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
    // Windows will not rename a file that is open, or over one. Virus scanners, indexers and our own readers hold
    // files for moments, so it is tried again.
    constexpr ULONGLONG kPatienceMilliseconds = 3000;
    const std::wstring source = extended_path(from);
    const std::wstring target = extended_path(to);
    if (const DWORD attributes = GetFileAttributesW(target.c_str());
        attributes != INVALID_FILE_ATTRIBUTES &&
        (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) != 0) {
        // The new file may have been given the old one's attributes, and nobody could then delete it.
        SetFileAttributesW(source.c_str(), GetFileAttributesW(source.c_str()) & ~FILE_ATTRIBUTE_READONLY);
        return make_error_code(std::errc::permission_denied);
    }
    const ULONGLONG deadline = GetTickCount64() + kPatienceMilliseconds;
    while (MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) == FALSE) {
        const DWORD cause = GetLastError();
        if (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION) {
            return windows_error(cause);
        }
        if (GetTickCount64() >= deadline) {
            return check_access(to.parent_path(), Access::kWrite) ? windows_error(cause)
                                                                  : make_error_code(std::errc::device_or_resource_busy);
        }
        Sleep(10);
    }
    return {};
}

void flush_folder(const fs::path& folder) {
    if (const Handle opened = open_existing(folder, GENERIC_WRITE)) {
        FlushFileBuffers(native(opened));
    }
}

FileStamp stamp_of(const fs::path& file) {
    BY_HANDLE_FILE_INFORMATION about{};
    if (const Handle opened = open_existing(file, 0);
        !opened || GetFileInformationByHandle(native(opened), &about) == FALSE) {
        return {};
    }
    constexpr std::uint64_t kTicksTo1970 = 116'444'736'000'000'000;  // Of 100 ns, from 1601.
    const std::uint64_t ticks =
        joined_halves(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime);
    return {joined_halves(about.nFileIndexHigh, about.nFileIndexLow),
            static_cast<std::int64_t>(joined_halves(about.nFileSizeHigh, about.nFileSizeLow)),
            static_cast<std::int64_t>((ticks - kTicksTo1970) * 100)};
}

FolderLock::FolderLock(const fs::path& folder, Mode mode)
    : folder_(lock_folder(folder, mode == Mode::kExclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0)) {}

std::optional<FolderLock> FolderLock::try_lock(const fs::path& folder) {
    Handle held = lock_folder(folder, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY);
    return held ? std::optional(FolderLock(std::move(held))) : std::nullopt;
}

FolderLock::~FolderLock() = default;

}  // namespace floof::os
