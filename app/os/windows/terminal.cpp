#include "os/terminal.h"

#include "os/windows/win32.h"

namespace floof::os {

std::optional<std::size_t> terminal_width() {
    CONSOLE_SCREEN_BUFFER_INFO console{};
    if (GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &console) == FALSE) {
        return std::nullopt;
    }
    return console.srWindow.Right - console.srWindow.Left + 1;
}

}  // namespace floof::os
