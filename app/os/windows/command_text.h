#pragma once

#include <string>
#include <vector>

namespace floof::os {

/// One line, quoted so that the C library of the program that gets it finds the same words.
std::wstring command_line_text(const std::vector<std::string>& words);

/// Our own variables with these NAME=VALUE in their place, as CreateProcessW() takes them.
std::wstring environment_block(const std::vector<std::string>& overrides);

}  // namespace floof::os
