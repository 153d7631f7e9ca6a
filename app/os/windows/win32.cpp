#include "os/windows/win32.h"

#include <algorithm>

namespace floof::os {
namespace {

// Windows leaves the two lowest bits of a handle to programs. Sockets need their own call to close them.
constexpr std::intptr_t kSocketTag = 1;

}  // namespace

Handle::~Handle() {
    if (*this && (value_ & kSocketTag) != 0) {
        closesocket(native_socket(*this));
    } else if (*this) {
        CloseHandle(native(*this));
    }
}

Handle own(HANDLE handle) {
    return handle != nullptr ? Handle(reinterpret_cast<std::intptr_t>(handle)) : Handle();
}

Handle own_socket(SOCKET socket) {
    return Handle(static_cast<std::intptr_t>(socket) | kSocketTag);
}

HANDLE native(const Handle& handle) {
    return reinterpret_cast<HANDLE>(handle.value());  // NOLINT(performance-no-int-to-ptr): it is no address.
}

SOCKET native_socket(const Handle& handle) {
    return handle.value() & ~kSocketTag;
}

std::wstring widen(std::string_view utf8) {
    std::wstring text(utf8.size(), L'\0');
    text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), utf8.size(), text.data(), text.size()));
    return text;
}

std::string narrow(std::wstring_view text) {
    std::string utf8(3 * text.size(), '\0');
    utf8.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), text.size(), utf8.data(), utf8.size(), nullptr, nullptr));
    return utf8;
}

std::error_code windows_error(DWORD code) {
    const std::error_condition condition = std::system_category().default_error_condition(static_cast<int>(code));
    return {condition.value(), condition.category()};
}

void require_success(bool succeeded) {
    if (!succeeded) {
        throw std::system_error(windows_error());
    }
}

std::wstring extended_path(const std::filesystem::path& path) {
    const wchar_t* given = path.empty() ? L"." : path.c_str();
    std::wstring full(GetFullPathNameW(given, 0, nullptr, nullptr), L'\0');
    full.resize(std::min<std::size_t>(GetFullPathNameW(given, full.size(), full.data(), nullptr), full.size()));
    if (full.empty() || full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)")) {
        return full;
    }
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

Handle open_existing(const std::filesystem::path& path, DWORD access, DWORD flags) {
    const std::wstring name = extended_path(path);
    return own(CreateFileW(name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                           OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr));
}

bool write_all(const Handle& handle, std::string_view bytes) {
    constexpr std::size_t kMostAtOnce = 1U << 24U;
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        if (WriteFile(native(handle), bytes.data(), std::min(bytes.size(), kMostAtOnce), &written, nullptr) == FALSE) {
            return false;
        }
    }
    return true;
}

DWORD wait_milliseconds(std::chrono::milliseconds timeout) {
    return static_cast<DWORD>(std::clamp<std::int64_t>(timeout.count(), 0, INFINITE));
}

std::wstring stop_event_name(DWORD process) {
    return LR"(Local\floof-stop-)" + std::to_wstring(process);
}

}  // namespace floof::os
