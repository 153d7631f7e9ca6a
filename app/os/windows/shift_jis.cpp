#include "os/shift_jis.h"

#include "os/windows/win32.h"

namespace floof::os {

std::optional<std::string> from_shift_jis(std::string_view text) {
    constexpr UINT kJapanese = 932;
    std::wstring wide(text.size(), L'\0');
    wide.resize(
        MultiByteToWideChar(kJapanese, MB_ERR_INVALID_CHARS, text.data(), text.size(), wide.data(), wide.size()));
    return wide.empty() && !text.empty() ? std::nullopt : std::optional(narrow(wide));
}

}  // namespace floof::os
