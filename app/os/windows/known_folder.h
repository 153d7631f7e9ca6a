#pragma once

#include "os/windows/win32.h"
// It needs windows.h first.
#include <shlobj.h>

namespace floof::os {

/// The current folder if Windows does not say.
inline std::filesystem::path known_folder(const KNOWNFOLDERID& id) {
    wchar_t* text = nullptr;
    std::filesystem::path folder =
        SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &text)) ? text : L".";
    CoTaskMemFree(text);
    return folder;
}

}  // namespace floof::os
