#pragma once

#include <string>
#include <string_view>

namespace floof {

/// A text file's content as UTF-8 with no byte-order mark. Notepad's "Unicode" is UTF-16 behind such a mark.
std::string to_utf8(std::string_view bytes);

std::string encode_base64(std::string_view bytes);

/// Skips whatever is not a digit of base64.
std::string decode_base64(std::string_view text);

}  // namespace floof
