#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace floof {

/// Through the user's proxy, if there is one. It stops after `most_bytes`. Throws Error with the cause.
std::string download(const std::string& url, std::size_t most_bytes);

/// In lower-case hexadecimal.
std::string sha256_of(std::string_view bytes);

}  // namespace floof
