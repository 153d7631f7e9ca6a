#include "platform/system_file_dialog.h"

#include <atomic>
#include <future>

#include "core/text.h"
#include "os/windows/com.h"
// It needs windows.h first.
#include <shobjidl.h>

namespace floof {
namespace {

using Answer = SystemFileDialog::Answer;

void describe_request(IFileDialog& dialog, const SystemFileRequest& request) {
    dialog.SetTitle(os::widen(request.title).c_str());
    dialog.SetOptions(FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR | FOS_PATHMUSTEXIST |
                      (request.save_name ? 0 : DWORD{FOS_FILEMUSTEXIST}));
    if (!request.patterns.empty()) {
        const std::wstring patterns = os::widen(join(request.patterns, ";"));
        const COMDLG_FILTERSPEC filter{patterns.c_str(), patterns.c_str()};
        dialog.SetFileTypes(1, &filter);
    }
    const std::filesystem::path folder = std::filesystem::path(request.folder).make_preferred();
    if (std::error_code ignored; request.save_name) {
        std::filesystem::create_directories(folder, ignored);  // It can start only in a folder that is there.
    }
    if (os::ComPtr<IShellItem> item;
        SUCCEEDED(SHCreateItemFromParsingName(folder.c_str(), nullptr, IID_PPV_ARGS(&item)))) {
        dialog.SetFolder(item.Get());
    }
    if (request.save_name) {
        dialog.SetFileName(os::widen(*request.save_name).c_str());
    }
}

Answer ask_for_file(const SystemFileRequest& request, HWND owner) {
    const auto dialog =
        os::create_com_object<IFileDialog>(request.save_name ? CLSID_FileSaveDialog : CLSID_FileOpenDialog);
    if (!dialog) {
        return {.has_failed = true};
    }
    describe_request(*dialog.Get(), request);
    const HRESULT shown = dialog->Show(owner);
    os::ComPtr<IShellItem> item;
    wchar_t* path = nullptr;
    if (SUCCEEDED(shown) && SUCCEEDED(dialog->GetResult(&item)) &&
        SUCCEEDED(item->GetDisplayName(SIGDN_FILESYSPATH, &path))) {
        return {os::take_com_text(path)};
    }
    return {.has_failed = shown != HRESULT_FROM_WIN32(ERROR_CANCELLED)};
}

class ShellFileDialog final : public SystemFileDialog {
public:
    explicit ShellFileDialog(SystemFileRequest request)
        : answer_(std::async(std::launch::async, [this, asked = std::move(request), owner = GetActiveWindow()] {
              thread_ = GetCurrentThreadId();
              CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
              Answer given = ask_for_file(asked, owner);
              CoUninitialize();
              return given;
          })) {}

    /// As it closes it sends messages to its owner, which is this thread's, and waits for them to be taken.
    ~ShellFileDialog() override {
        const WNDENUMPROC close = [](HWND window, LPARAM /*unused*/) -> BOOL {
            return IsWindowVisible(window) == FALSE || PostMessageW(window, WM_CLOSE, 0, 0) != FALSE;
        };
        while (answer_.valid() && answer_.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
            if (thread_ != 0) {
                EnumThreadWindows(thread_, close, 0);
            }
            MSG message{};
            PeekMessageW(&message, nullptr, 0, 0, PM_NOREMOVE);
        }
    }

    std::optional<Answer> answer() override {
        const bool is_given = answer_.valid() && answer_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        return is_given ? std::optional(answer_.get()) : std::nullopt;
    }

private:
    std::atomic<DWORD> thread_ = 0;
    std::future<Answer> answer_;
};

}  // namespace

std::unique_ptr<SystemFileDialog> SystemFileDialog::show(SystemFileRequest request) {
    return std::make_unique<ShellFileDialog>(std::move(request));
}

}  // namespace floof
