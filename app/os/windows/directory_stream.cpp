// These replace MinGW's, through which std::filesystem lists a folder, as those stop at 260 characters.
#include <dirent.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "os/windows/win32.h"

namespace floof::os {
namespace {

struct DirectoryStream {
    HANDLE search = INVALID_HANDLE_VALUE;
    WIN32_FIND_DATAW found{};
    bool has_unread = false;
    _wdirent entry{};
};

void set_errno_from_windows() {
    const DWORD code = GetLastError();
    const std::error_code cause = windows_error(code);
    errno = code == ERROR_DIRECTORY ? ENOTDIR : cause.category() == std::generic_category() ? cause.value() : EIO;
}

}  // namespace
}  // namespace floof::os

_WDIR* _wopendir(const wchar_t* folder) {
    if (*folder == L'\0') {
        errno = ENOENT;
        return nullptr;
    }
    std::wstring pattern = floof::os::extended_path(folder);
    pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
    auto stream = std::make_unique<floof::os::DirectoryStream>();
    stream->search = FindFirstFileW(pattern.c_str(), &stream->found);
    stream->has_unread = stream->search != INVALID_HANDLE_VALUE;
    if (!stream->has_unread && GetLastError() != ERROR_FILE_NOT_FOUND) {  // An empty drive has not even "." in it.
        floof::os::set_errno_from_windows();
        return nullptr;
    }
    return reinterpret_cast<_WDIR*>(stream.release());
}

_wdirent* _wreaddir(_WDIR* opened) {
    auto& stream = *reinterpret_cast<floof::os::DirectoryStream*>(opened);
    if (stream.search == INVALID_HANDLE_VALUE) {
        return nullptr;
    }
    if (!std::exchange(stream.has_unread, false) && FindNextFileW(stream.search, &stream.found) == FALSE) {
        if (GetLastError() != ERROR_NO_MORE_FILES) {
            floof::os::set_errno_from_windows();
        }
        return nullptr;
    }
    std::ranges::copy(stream.found.cFileName, std::begin(stream.entry.d_name));
    return &stream.entry;
}

int _wclosedir(_WDIR* opened) {
    const std::unique_ptr<floof::os::DirectoryStream> stream(reinterpret_cast<floof::os::DirectoryStream*>(opened));
    if (stream->search != INVALID_HANDLE_VALUE) {
        FindClose(stream->search);
    }
    return 0;
}
