#include "platform/windows/hidden_window.h"

#include <future>

#include "core/error.h"

namespace floof {
namespace {

constexpr const wchar_t* kWindowClass = L"Floof hidden";
constexpr const wchar_t* kOwnerProperty = L"Floof owner";
constexpr UINT kEndThread = WM_APP;

}  // namespace

HiddenWindow::HiddenWindow(OnMessage on_message) : on_message_(std::move(on_message)) {
    [[maybe_unused]] static const ATOM registered = [] {
        const WNDCLASSW kind{.style = CS_OWNDC,
                             .lpfnWndProc = receive,
                             .hInstance = GetModuleHandleW(nullptr),
                             .lpszClassName = kWindowClass};
        return RegisterClassW(&kind);
    }();
    handle_ = CreateWindowExW(WS_EX_TOOLWINDOW, kWindowClass, L"", WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS, 0, 0,
                              1, 1, nullptr, nullptr, GetModuleHandleW(nullptr), nullptr);
    if (handle_ == nullptr) {
        fail("there is no desktop to make a window on ({})", os::windows_error().message());
    }
    SetPropW(handle_, kOwnerProperty, this);
}

HiddenWindow::~HiddenWindow() {
    RemovePropW(handle_, kOwnerProperty);
    DestroyWindow(handle_);
}

LRESULT CALLBACK HiddenWindow::receive(HWND window, UINT message, WPARAM first, LPARAM second) {
    const auto* owner = static_cast<const HiddenWindow*>(GetPropW(window, kOwnerProperty));
    if (owner != nullptr && owner->on_message_) {
        owner->on_message_(message, first, second);
    }
    // `taskkill` asks every window to close, but this one goes only with its owner.
    return message == WM_CLOSE ? 0 : DefWindowProcW(window, message, first, second);
}

WindowThread::WindowThread(HiddenWindow::OnMessage on_message) {
    std::promise<HWND> promise;
    std::future<HWND> made = promise.get_future();
    thread_ = std::jthread([result = std::move(promise), handler = std::move(on_message)]() mutable {
        std::optional<HiddenWindow> window;
        try {
            result.set_value(window.emplace(std::move(handler)).handle());
        } catch (...) {
            result.set_exception(std::current_exception());
            return;
        }
        for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0 && message.message != kEndThread;) {
            DispatchMessageW(&message);
        }
    });
    handle_ = made.get();
}

WindowThread::~WindowThread() {
    PostMessageW(handle_, kEndThread, 0, 0);
}

}  // namespace floof
