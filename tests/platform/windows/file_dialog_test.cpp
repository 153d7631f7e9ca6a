#include <gtest/gtest.h>

#include "os/windows/win32.h"
#include "platform/system_file_dialog.h"
#include "support/eventually.h"
#include "support/folders.h"

namespace floof {
namespace {

HWND shown_dialog(const wchar_t* title) {
    HWND window = nullptr;
    test::eventually([&] { return IsWindowVisible(window = FindWindowW(nullptr, title)) != FALSE; });
    return window;
}

SystemFileDialog::Answer answer_of(SystemFileDialog& dialog) {
    std::optional<SystemFileDialog::Answer> answer;
    test::eventually([&] { return (answer = dialog.answer()).has_value(); });
    return answer.value();
}

TEST(SystemFileDialog, GivesTheOfferedNameInAFolderThatItMakes) {
    const test::ScratchFolder folder;
    const auto dialog = SystemFileDialog::show({"Save it", {"*.json"}, folder / "Füchsin 狐", "狐.json"});
    PostMessageW(shown_dialog(L"Save it"), WM_COMMAND, IDOK, 0);
    const std::filesystem::path file = answer_of(*dialog).file;
    EXPECT_EQ(file.filename(), L"狐.json");
    EXPECT_TRUE(std::filesystem::equivalent(file.parent_path(), folder / "Füchsin 狐"));
}

TEST(SystemFileDialog, IsCancelledByTheUserOrWithItsObject) {
    const test::ScratchFolder folder;
    auto dialog = SystemFileDialog::show({"Open it", {"*.png"}, folder.path()});
    HWND window = shown_dialog(L"Open it");
    EXPECT_FALSE(dialog->answer());
    PostMessageW(window, WM_COMMAND, IDCANCEL, 0);
    const SystemFileDialog::Answer answer = answer_of(*dialog);
    EXPECT_TRUE(answer.file.empty() && !answer.has_failed);

    dialog = SystemFileDialog::show({"Open another", {}, folder.path()});
    window = shown_dialog(L"Open another");
    dialog.reset();
    EXPECT_FALSE(IsWindow(window));
}

}  // namespace
}  // namespace floof
