#pragma once

// The build puts this before every file. GCC 12 reads a path's narrow text in the C locale, so each letter beyond ASCII
// would become several others, wherever text turns into a path without os::to_path(). GCC 13 reads it as UTF-8.

#include <filesystem>
#include <string>
#include <string_view>

namespace floof::os {

/// What is not valid becomes U+FFFD.
std::wstring widen(std::string_view utf8);

}  // namespace floof::os

#if _GLIBCXX_RELEASE < 13
template <>
inline auto std::filesystem::path::_S_convert(const char* __first, const char* __last) {
    return floof::os::widen({__first, __last});
}
#endif
