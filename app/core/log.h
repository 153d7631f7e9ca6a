#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace floof {

/// Each writes one line to stderr, whole, from any thread.
void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

/// From now on each line is also added to `file`, with its time. At 256 KB, NAME.log becomes NAME.old.log. A log that
/// cannot be written is no error. An empty path stops it.
void keep_log(const std::filesystem::path& file, std::string_view first_line);

/// Now, as the log writes it.
std::string log_time();

}  // namespace floof
