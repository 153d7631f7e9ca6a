#pragma once

#include <string_view>

namespace floof {

/// Each writes one line to stderr, whole, from any thread.
void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

}  // namespace floof
