#include "os/fonts.h"

#include <array>
#include <utility>

#include "os/windows/known_folder.h"

namespace floof::os {

std::optional<std::filesystem::path> find_font(Font font) {
    constexpr auto kChoices = std::to_array<std::pair<Font, const char*>>({
        {Font::kRegular, "segoeui.ttf"},
        {Font::kRegular, "arial.ttf"},
        {Font::kBold, "seguisb.ttf"},
        {Font::kBold, "arialbd.ttf"},
        {Font::kJapanese, "YuGothM.ttc"},
        {Font::kJapanese, "msgothic.ttc"},
    });
    for (const auto& [kind, name] : kChoices) {
        std::filesystem::path file = known_folder(FOLDERID_Fonts) / name;
        if (std::error_code ignored; kind == font && std::filesystem::is_regular_file(file, ignored)) {
            return file;
        }
    }
    return std::nullopt;
}

}  // namespace floof::os
