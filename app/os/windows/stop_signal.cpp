#include "os/stop_signal.h"

#include <atomic>
#include <thread>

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

/// Windows tells a program that has windows of a logout only through them, and ends it once they have all answered.
LRESULT CALLBACK on_session_message(HWND window, UINT message, WPARAM really_ends, LPARAM reason) {
    if (message == WM_QUERYENDSESSION) {
        ShutdownBlockReasonCreate(window, L"Floof is saving.");  // Without one it would have five seconds.
    } else if (message == WM_ENDSESSION && really_ends == FALSE) {
        ShutdownBlockReasonDestroy(window);
    } else if (message == WM_ENDSESSION) {
        SetEvent(stop_event);
        Sleep(20'000);  // The program ends by itself before this is over.
    }
    return message == WM_CLOSE ? 0 : DefWindowProcW(window, message, really_ends, reason);
}

void watch_session() {
    const WNDCLASSW kind{
        .lpfnWndProc = on_session_message, .hInstance = GetModuleHandleW(nullptr), .lpszClassName = L"Floof session"};
    RegisterClassW(&kind);
    CreateWindowExW(WS_EX_TOOLWINDOW, kind.lpszClassName, L"", WS_POPUP, 0, 0, 0, 0, nullptr, nullptr, kind.hInstance,
                    nullptr);
    for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) {
        DispatchMessageW(&message);
    }
}

}  // namespace

void catch_stop_signals() {
    if (stop_event == nullptr) {
        stop_event = CreateEventW(nullptr, TRUE, FALSE, stop_event_name(GetCurrentProcessId()).c_str());
        SetConsoleCtrlHandler(on_console_event, TRUE);
        constexpr DWORD kBeforeOthers = 0x300;  // Such as FFmpeg, which must outlive Floof to finish a recording.
        SetProcessShutdownParameters(kBeforeOthers, 0);
        std::thread(watch_session).detach();
    }
}

bool stop_requested() {
    return stop_event != nullptr && WaitForSingleObject(stop_event, 0) == WAIT_OBJECT_0;
}

}  // namespace floof::os
