#include "os/fonts.h"

namespace floof::os {

FontChoices font_choices() {
    const std::filesystem::path system = "/usr/share/fonts";
    return {
        {Font::kRegular, system / "opentype/inter/Inter-Regular.otf"},
        {Font::kRegular, system / "truetype/noto/NotoSans-Regular.ttf"},
        {Font::kRegular, system / "truetype/dejavu/DejaVuSans.ttf"},
        {Font::kRegular, system / "TTF/DejaVuSans.ttf"},
        {Font::kBold, system / "opentype/inter/Inter-SemiBold.otf"},
        {Font::kBold, system / "truetype/noto/NotoSans-Bold.ttf"},
        {Font::kBold, system / "truetype/dejavu/DejaVuSans-Bold.ttf"},
        {Font::kJapanese, system / "opentype/noto/NotoSansCJK-Regular.ttc"},
        {Font::kJapanese, system / "truetype/droid/DroidSansFallbackFull.ttf"},
    };
}

}  // namespace floof::os
