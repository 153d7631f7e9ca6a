#pragma once

#include <winsock2.h>
// It must follow winsock2.h.
#include <windows.h>

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "os/handle.h"
#include "os/windows/utf8_paths.h"

namespace floof::os {

/// Either of Windows' two values for failure gives a closed one.
Handle own(HANDLE handle);
Handle own_socket(SOCKET socket);

HANDLE native(const Handle& handle);
SOCKET native_socket(const Handle& handle);

struct FreeLocal {
    void operator()(void* memory) const { LocalFree(memory); }
};

/// Owns what a call has allocated with LocalAlloc().
template <typename Pointer>
using LocalMemory = std::unique_ptr<std::remove_pointer_t<Pointer>, FreeLocal>;

/// What is not valid becomes U+FFFD.
std::string narrow(std::wstring_view text);

/// A std::errc where there is one for the cause, so that callers can test it as on any system.
std::error_code windows_error(DWORD code = GetLastError());

/// Throws std::system_error with GetLastError().
void require_success(bool succeeded);

/// The absolute path in the form that has no limit of 260 characters.
std::wstring extended_path(const std::filesystem::path& path);

/// Opens a file or a folder that exists, and leaves others free to read, write, rename and delete it.
Handle open_existing(const std::filesystem::path& path, DWORD access, DWORD flags = 0);

bool write_all(const Handle& handle, std::string_view bytes);

DWORD wait_milliseconds(std::chrono::milliseconds timeout);

/// How many bytes a pipe has for us, once it has any or the time is up. Nothing if it is empty and its writer has gone.
std::optional<std::size_t> wait_for_bytes(const Handle& pipe, std::chrono::milliseconds timeout);

/// As Pipe::write().
std::optional<std::size_t> write_to_pipe(const Handle& pipe, std::string_view bytes, std::chrono::milliseconds timeout);

/// The name of the event that asks a process to stop.
std::wstring stop_event_name(DWORD process);

}  // namespace floof::os
