#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace floof {

struct Setting {
    std::size_t key_index = 0;
    std::string_view value;
};

/// Splits "KEY=VALUE". Throws UsageError unless KEY is one of `keys`.
Setting parse_setting(std::string_view setting, std::span<const std::string> keys);

}  // namespace floof
