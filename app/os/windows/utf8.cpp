#include "os/utf8.h"

#include "os/windows/win32.h"

namespace floof::os {

std::filesystem::path to_path(std::string_view utf8) {
    return widen(utf8);
}

}  // namespace floof::os
