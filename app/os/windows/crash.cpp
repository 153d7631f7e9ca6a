#include "os/crash.h"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <csignal>
#include <span>

#include "os/windows/win32.h"

namespace floof::os {
namespace {

/// Made before any crash and never destroyed, as the heap may be what is damaged, and exit() can crash too.
struct CrashNote {
    std::wstring file;
    std::string heading;
    std::atomic_flag is_written;
    LPTOP_LEVEL_EXCEPTION_FILTER earlier = nullptr;
};

CrashNote* crash_note = nullptr;

template <typename... Values>
void write_line(const Handle& file, fmt::format_string<Values...> format, Values&&... values) {
    std::array<char, 1024> line{};
    write_all(file,
              {line.data(), fmt::format_to_n(line.data(), line.size(), format, std::forward<Values>(values)...).out});
}

void write_call(const Handle& file, void* address) {
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       static_cast<const wchar_t*>(address), &module);
    std::array<wchar_t, MAX_PATH> wide{};
    std::array<char, 3 * MAX_PATH + 1> name{};
    const DWORD length = module != nullptr ? GetModuleFileNameW(module, wide.data(), wide.size()) : 0;
    WideCharToMultiByte(CP_UTF8, 0, wide.data(), length, name.data(), name.size() - 1, nullptr, nullptr);
    write_line(file, "{}(+{:#x})\n", name.data(),
               reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(module));
}

void write_note(std::string_view cause, DWORD code) {
    if (crash_note->is_written.test_and_set()) {
        return;
    }
    const Handle file = own(CreateFileW(crash_note->file.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr,
                                        CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
    write_all(file, crash_note->heading);
    write_line(file, "{} ({:#x})\n", cause, code);
    std::array<void*, 48> calls{};
    for (void* call : std::span(calls.data(), CaptureStackBackTrace(0, calls.size(), calls.data(), nullptr))) {
        write_call(file, call);
    }
}

LONG WINAPI on_unhandled_exception(EXCEPTION_POINTERS* fault) {
    const DWORD code = fault->ExceptionRecord->ExceptionCode;
    write_note(code == EXCEPTION_ACCESS_VIOLATION ? "A bad memory access"
               : code == EXCEPTION_STACK_OVERFLOW ? "A full stack"
                                                  : "An internal error",
               code);
    return crash_note->earlier != nullptr ? crash_note->earlier(fault) : EXCEPTION_CONTINUE_SEARCH;
}

}  // namespace

void note_crashes(const std::filesystem::path& file, const std::string& heading) {
    crash_note = new CrashNote{extended_path(file), heading + '\n'};
    ULONG spare_stack = 1U << 16U;  // For the handler, if the main thread's stack has overflowed.
    SetThreadStackGuarantee(&spare_stack);
    crash_note->earlier = SetUnhandledExceptionFilter(on_unhandled_exception);
    std::signal(SIGABRT,
                [](int number) { write_note("An internal error", number); });  // NOLINT(bugprone-signal-handler)
}

}  // namespace floof::os
