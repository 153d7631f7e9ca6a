#include "os/fonts.h"

#include "os/folders.h"
#include "os/windows/known_folder.h"

namespace floof::os {

/// Inter comes with Floof, as the studio's columns are cut to its width.
FontChoices font_choices() {
    const std::filesystem::path own = program_path().parent_path() / "fonts";
    const std::filesystem::path system = known_folder(FOLDERID_Fonts);
    return {
        {Font::kRegular, own / "Inter-Regular.otf"}, {Font::kRegular, system / "segoeui.ttf"},
        {Font::kBold, own / "Inter-SemiBold.otf"},   {Font::kBold, system / "seguisb.ttf"},
        {Font::kJapanese, system / "YuGothM.ttc"},   {Font::kJapanese, system / "msgothic.ttc"},
    };
}

}  // namespace floof::os
