#pragma once

#include <set>
#include <string_view>

namespace floof {

/// Whether a surface's or a node's name has one of these lower-case words, and none that makes it skin after all.
bool is_named_as(std::string_view name, const std::set<std::string_view>& parts);

/// Whether the name is that of an eye, or of the inside of the mouth.
bool is_named_as_bare(std::string_view name);

}  // namespace floof
