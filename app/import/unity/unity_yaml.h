#pragma once

#include <string_view>

#include "core/json_file.h"

namespace floof {

/// The objects of a Unity text asset, as a list. Every scalar is text. Errors start with `name`, and give the line.
Json parse_unity_yaml(std::string_view text, std::string_view name);

}  // namespace floof
