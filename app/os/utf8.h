#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace floof::os {

// All of Floof's text is UTF-8, but a path on Windows is UTF-16, so text becomes a path only here. A name that is not
// valid UTF-8 passes unchanged on Linux. On Windows each broken character becomes U+FFFD.

/// Inline, for the capture module, which links none of Floof's libraries.
inline std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path to_path(std::string_view utf8);

}  // namespace floof::os
