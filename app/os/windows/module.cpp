#include "os/module.h"

#include <stdexcept>

#include "os/utf8.h"
#include "os/windows/win32.h"

namespace floof::os {

void* load_function(const std::filesystem::path& module, const char* name) {
    // Neither it nor what it needs is sought in the current folder, which may be a stranger's avatar.
    const bool has_folder = module.has_parent_path();
    const std::wstring file = has_folder ? extended_path(module) : module.native();
    HMODULE library = LoadLibraryExW(
        file.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (has_folder ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0));
    const FARPROC function = library != nullptr ? GetProcAddress(library, name) : nullptr;
    if (function == nullptr) {
        const std::error_code cause = windows_error();
        throw std::runtime_error(to_utf8(module) + ": " + cause.message());
    }
    return reinterpret_cast<void*>(function);
}

}  // namespace floof::os
