#pragma once

#include <functional>
#include <thread>

#include "os/windows/win32.h"

namespace floof {

/// A window that is never shown. It gets its messages while the thread that made it takes them.
class HiddenWindow {
public:
    /// It sees each message before Windows' usual handling does.
    using OnMessage = std::function<void(UINT message, WPARAM first, LPARAM second)>;

    /// Throws Error if there is no desktop.
    explicit HiddenWindow(OnMessage on_message);
    ~HiddenWindow();
    HiddenWindow(const HiddenWindow&) = delete;
    HiddenWindow& operator=(const HiddenWindow&) = delete;

    HWND handle() const { return handle_; }

private:
    static LRESULT CALLBACK receive(HWND window, UINT message, WPARAM first, LPARAM second);

    OnMessage on_message_;
    HWND handle_ = nullptr;
};

/// A HiddenWindow on a thread of its own, since a window ends with its thread, and one that takes no messages holds up
/// other programs.
class WindowThread {
public:
    explicit WindowThread(HiddenWindow::OnMessage on_message = nullptr);
    ~WindowThread();
    WindowThread(const WindowThread&) = delete;
    WindowThread& operator=(const WindowThread&) = delete;

    HWND handle() const { return handle_; }

private:
    std::jthread thread_;
    HWND handle_ = nullptr;
};

}  // namespace floof
