#include "os/utf8.h"

namespace floof::os {

std::filesystem::path to_path(std::string_view utf8) {
    return utf8;
}

}  // namespace floof::os
