// floof-window.exe; see window_protocol.h.
#include <algorithm>
#include <cstdio>
#include <thread>
#include <vector>

#include "core/error.h"
#include "os/pipe.h"
#include "os/start_up.h"
#include "output/windows/direct3d.h"
#include "output/windows/window_protocol.h"
// It needs windows.h first.
#include <dwmapi.h>

namespace floof {
namespace {

struct WindowPicture {
    WindowPictureHeader size;
    std::vector<std::byte> bgra;
};

/// OBS cannot capture a minimised window, so it has no button for that.
constexpr DWORD kWindowStyle = WS_CAPTION | WS_SYSMENU;

/// Ending at once spares the reader, which waits for the pipe, from having to be stopped.
[[noreturn]] void end_program(const std::string& failure = "") {
    std::fputs(failure.c_str(), stderr);
    std::fflush(stderr);
    TerminateProcess(GetCurrentProcess(), failure.empty() ? 0 : 1);
    std::abort();
}

LRESULT CALLBACK take_window_message(HWND window, UINT message, WPARAM first, LPARAM second) {
    if (message == WM_CLOSE) {
        end_program();
    }
    return DefWindowProcW(window, message, first, second);
}

HWND make_transparent_window() {
    HMODULE program = GetModuleHandleW(nullptr);
    const WNDCLASSW kind{.lpfnWndProc = take_window_message,
                         .hInstance = program,
                         .hIcon = LoadIconW(program, L"APP_ICON"),
                         .hCursor = LoadCursor(nullptr, IDC_ARROW),
                         .lpszClassName = L"FloofOutput"};
    RegisterClassW(&kind);
    HWND window = CreateWindowExW(0, kind.lpszClassName, os::widen(kCaptureWindowTitle).c_str(), kWindowStyle,
                                  CW_USEDEFAULT, CW_USEDEFAULT, 64, 64, nullptr, nullptr, program, nullptr);
    if (window == nullptr) {
        fail("there is no desktop to make it on");
    }
    // Blurring an empty region is how a window asks the desktop to heed its alpha.
    const DWM_BLURBEHIND blur{
        .dwFlags = DWM_BB_ENABLE | DWM_BB_BLURREGION, .fEnable = TRUE, .hRgnBlur = CreateRectRgn(0, 0, -1, -1)};
    DwmEnableBlurBehindWindow(window, &blur);
    DeleteObject(blur.hRgnBlur);
    return window;
}

/// OBS takes the swap chain's picture, which keeps its whole size even if the window has to shrink to fit the screen.
class Presenter {
public:
    explicit Presenter(HWND window) : window_(window) {}

    void show(const WindowPicture& picture) {
        if (picture.size.width != size_.width || picture.size.height != size_.height) {
            resize(picture.size);
        }
        os::ComPtr<ID3D11Texture2D> buffer;
        require_direct3d(chain_->GetBuffer(0, IID_PPV_ARGS(&buffer)), "draw in a window");
        direct3d_.context->UpdateSubresource(buffer.Get(), 0, nullptr, picture.bgra.data(), 4 * size_.width, 0);
        require_direct3d(chain_->Present(0, 0), "draw in a window");
    }

private:
    void resize(WindowPictureHeader size) {
        size_ = size;
        fit_window();
        if (chain_) {
            require_direct3d(chain_->ResizeBuffers(1, size.width, size.height, DXGI_FORMAT_UNKNOWN, 0),
                             "resize a window");
            return;
        }
        // The newer flip model would drop the alpha.
        DXGI_SWAP_CHAIN_DESC description{.BufferDesc = {.Width = static_cast<UINT>(size.width),
                                                        .Height = static_cast<UINT>(size.height),
                                                        .Format = DXGI_FORMAT_B8G8R8A8_UNORM},
                                         .SampleDesc = {.Count = 1},
                                         .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                         .BufferCount = 1,
                                         .OutputWindow = window_,
                                         .Windowed = TRUE,
                                         .SwapEffect = DXGI_SWAP_EFFECT_DISCARD};
        os::ComPtr<IDXGIDevice> device;
        os::ComPtr<IDXGIAdapter> adapter;
        os::ComPtr<IDXGIFactory> factory;
        require_direct3d(direct3d_.device.As(&device), "draw in a window");
        require_direct3d(device->GetAdapter(&adapter), "draw in a window");
        require_direct3d(adapter->GetParent(IID_PPV_ARGS(&factory)), "draw in a window");
        require_direct3d(factory->CreateSwapChain(direct3d_.device.Get(), &description, &chain_), "draw in a window");
        factory->MakeWindowAssociation(window_, DXGI_MWA_NO_ALT_ENTER);
    }

    /// It takes no focus, since a game may have that.
    void fit_window() const {
        RECT frame{};
        AdjustWindowRect(&frame, kWindowStyle, FALSE);
        const int borders = frame.right - frame.left;
        const int title = frame.bottom - frame.top;
        MONITORINFO screen{.cbSize = sizeof screen};
        GetMonitorInfoW(MonitorFromWindow(window_, MONITOR_DEFAULTTOPRIMARY), &screen);
        const RECT& room = screen.rcWork;
        const double scale = std::min({1.0, static_cast<double>(room.right - room.left - borders) / size_.width,
                                       static_cast<double>(room.bottom - room.top - title) / size_.height});
        const LONG width = static_cast<LONG>(size_.width * scale) + borders;
        const LONG height = static_cast<LONG>(size_.height * scale) + title;
        GetWindowRect(window_, &frame);
        // Where the user has put it is their business, but Windows chose its first place for a small window.
        const UINT stays = IsWindowVisible(window_) != FALSE ? SWP_NOMOVE : 0;
        SetWindowPos(window_, nullptr, std::min(frame.left, room.right - width),
                     std::min(frame.top, room.bottom - height), width, height,
                     stays | SWP_NOZORDER | SWP_NOACTIVATE | SWP_SHOWWINDOW);
    }

    HWND window_;
    Direct3d direct3d_;
    os::ComPtr<IDXGISwapChain> chain_;
    WindowPictureHeader size_;
};

/// On a thread of its own, so that the pictures go on while the user drags the window.
void show_pictures(HWND window) {
    try {
        const os::Pipe input(os::own(GetStdHandle(STD_INPUT_HANDLE)));
        const auto fill = [&](std::span<std::byte> bytes) { return input.read(bytes) == bytes.size(); };
        Presenter presenter(window);
        for (WindowPicture picture; fill(std::as_writable_bytes(std::span(&picture.size, 1)));) {
            picture.bgra.resize(std::size_t{4} * picture.size.width * picture.size.height);
            if (fill(picture.bgra)) {
                presenter.show(picture);
            }
        }
        end_program();
    } catch (const std::exception& error) {
        end_program(error.what());
    }
}

}  // namespace
}  // namespace floof

int main() {
    floof::os::prepare_process();
    try {
        std::thread(floof::show_pictures, floof::make_transparent_window()).detach();
    } catch (const std::exception& error) {
        floof::end_program(error.what());
    }
    for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) {
        DispatchMessageW(&message);
    }
    floof::end_program();
}
