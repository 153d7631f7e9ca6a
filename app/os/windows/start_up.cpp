#include "os/start_up.h"

#include <fcntl.h>

#include <cstdio>
#include <cstdlib>

#include "os/windows/win32.h"
// They need windows.h first.
#include <mmsystem.h>
#include <winternl.h>

namespace floof::os {
namespace {

/// A manifest's `longPathAware` counts only where an administrator has allowed it. This sets the flag that it would
/// set, as every program written in Go does. Windows 10 has had it since version 1703.
void allow_long_paths() {
    constexpr std::size_t kFlagsOffset = 3;
    constexpr BYTE kIsLongPathAware = 0x80;
    PROCESS_BASIC_INFORMATION process{};
    if (NtQueryInformationProcess(GetCurrentProcess(), ProcessBasicInformation, &process, sizeof process, nullptr) ==
        0) {
        reinterpret_cast<BYTE*>(process.PebBaseAddress)[kFlagsOffset] |= kIsLongPathAware;
    }
}

/// The console outlives the program, so its code page is put back.
void prepare_console() {
    static const UINT earlier = GetConsoleOutputCP();
    if (earlier != 0 && SetConsoleOutputCP(CP_UTF8) != FALSE) {
        std::atexit([] { SetConsoleOutputCP(earlier); });
    }
    if (DWORD mode = 0; GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != FALSE) {
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

/// A sleep would otherwise end on a tick of 16 ms, which is a whole frame. Windows 11 takes the fine timer back from a
/// program that a game covers, and moves it to the slow cores, unless it is told not to.
void keep_time_behind_a_game() {
    timeBeginPeriod(1);
    constexpr ULONG kSpeedAndTimer = 1 | 4;  // PROCESS_POWER_THROTTLING_EXECUTION_SPEED and _IGNORE_TIMER_RESOLUTION.
    for (const ULONG never_throttled : {kSpeedAndTimer, ULONG{1}}) {  // Windows 10 knows only the first.
        PROCESS_POWER_THROTTLING_STATE state{.Version = 1, .ControlMask = never_throttled, .StateMask = 0};
        if (SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &state, sizeof state) != FALSE) {
            return;
        }
    }
}

}  // namespace

void prepare_process() {
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);  // Or a drive that has gone opens a dialog, and waits.
    SetDllDirectoryW(L"");  // No library is sought in the current folder, which may be a stranger's avatar.
    _fmode = _O_BINARY;
    std::setvbuf(stderr, nullptr, _IONBF, 0);  // In a file or a pipe, messages would otherwise wait until the end.
    allow_long_paths();
    prepare_console();
    keep_time_behind_a_game();
}

}  // namespace floof::os
