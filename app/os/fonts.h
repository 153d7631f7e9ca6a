#pragma once

#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

namespace floof::os {

enum class Font { kRegular, kBold, kJapanese };

using FontChoices = std::vector<std::pair<Font, std::filesystem::path>>;

/// Where this system may have them, the best first.
FontChoices font_choices();

/// The best installed sans-serif font of that kind.
std::optional<std::filesystem::path> find_font(Font font);

}  // namespace floof::os
