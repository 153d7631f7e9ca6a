#include "os/fonts.h"

namespace floof::os {

std::optional<std::filesystem::path> find_font(Font font) {
    for (const auto& [kind, file] : font_choices()) {
        if (std::error_code ignored; kind == font && std::filesystem::is_regular_file(file, ignored)) {
            return file;
        }
    }
    return std::nullopt;
}

}  // namespace floof::os
