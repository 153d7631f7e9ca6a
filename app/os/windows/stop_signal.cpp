#include "os/stop_signal.h"

#include <atomic>

#include "os/windows/win32.h"

namespace floof::os {
namespace {

std::atomic<HANDLE> stop_event = nullptr;

/// It runs on a thread of its own.
BOOL WINAPI on_console_event(DWORD event) {
    static std::atomic<int> count = 0;
    SetEvent(stop_event);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(INFINITE);  // When its console closes, the program ends as this returns, or else after a few seconds.
    }
    return ++count < 3 ? TRUE : FALSE;
}

}  // namespace

void catch_stop_signals() {
    if (stop_event == nullptr) {
        stop_event = CreateEventW(nullptr, TRUE, FALSE, stop_event_name(GetCurrentProcessId()).c_str());
        SetConsoleCtrlHandler(on_console_event, TRUE);
    }
}

bool stop_requested() {
    return stop_event != nullptr && WaitForSingleObject(stop_event, 0) == WAIT_OBJECT_0;
}

}  // namespace floof::os
