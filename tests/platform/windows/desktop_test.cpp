#include <gtest/gtest.h>

#include <mutex>

#include "platform/display_loss.h"
#include "platform/hotkeys.h"
#include "platform/windows/hidden_window.h"
#include "support/eventually.h"

namespace floof {
namespace {

void send_key(WORD key, DWORD flags) {
    INPUT input{.type = INPUT_KEYBOARD};
    input.ki = {.wVk = key, .wScan = static_cast<WORD>(MapVirtualKeyW(key, MAPVK_VK_TO_VSC)), .dwFlags = flags};
    SendInput(1, &input, sizeof input);
}

TEST(Hotkeys, AreHeardWithoutTheFocusAndEndWithTheirKey) {
    const HiddenWindow game(nullptr);
    ShowWindow(game.handle(), SW_SHOW);
    SetForegroundWindow(game.handle());
    std::mutex mutex;
    std::string heard;
    const Hotkeys hotkeys([&](const std::string& chord, bool down) {
        const std::lock_guard lock(mutex);
        heard += (down ? " +" : " -") + chord;
    });
    for (const WORD key : std::initializer_list<WORD>{VK_CONTROL, VK_MENU, '1', '1'}) {
        send_key(key, 0);
    }
    for (const WORD key : std::initializer_list<WORD>{VK_CONTROL, VK_MENU, '1'}) {
        send_key(key, KEYEVENTF_KEYUP);
    }
    for (const auto& [key, flags] :
         {std::pair{VK_END, 0}, {VK_END, KEYEVENTF_EXTENDEDKEY}, {VK_OEM_COMMA, 0}, {VK_F9, 0}}) {
        send_key(key, flags);
        send_key(key, flags | KEYEVENTF_KEYUP);
    }
    test::eventually([&] {
        const std::lock_guard lock(mutex);
        return heard.ends_with("-F9");
    });
    EXPECT_EQ(heard, " +Ctrl+Alt+1 -Ctrl+Alt+1 +Num1 -Num1 +End -End +Comma -Comma +F9 -F9");
}

TEST(DisplayLoss, TheLastWordsRunOnlyWhenTheSessionReallyEnds) {
    int said = 0;
    const DisplayLossGuard guard([&] { ++said; });
    for (const LPARAM really_ends : {FALSE, TRUE}) {
        EnumThreadWindows(
            GetCurrentThreadId(),
            [](HWND window, LPARAM ends) -> BOOL {
                return SendMessageW(window, WM_ENDSESSION, ends, 0) == 0 ? TRUE : FALSE;
            },
            really_ends);
        EXPECT_EQ(said, really_ends);
    }
}

}  // namespace
}  // namespace floof
