#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace floof {

/// Throws Error if the file is missing, unreadable or not a plain file.
void require_readable_file(const std::filesystem::path& path);

/// The whole file. Throws Error if it is missing, unreadable, not a plain file or over `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

enum class Durability {
    kSurvivesPowerLoss,  ///< Waits for the disk: for the user's work.
    kSurvivesCrash,      ///< Does not wait: for output that can be made again.
};

/// Writes a temporary file and renames it, making any missing folders. On Error the old file is untouched, and the
/// message names `shown_as` if that is given.
void write_file_atomically(const std::filesystem::path& path, std::string_view content,
                           Durability durability = Durability::kSurvivesPowerLoss,
                           const std::filesystem::path& shown_as = {});

/// The extension in lower case, with its dot.
std::string lower_extension(const std::filesystem::path& path);

}  // namespace floof
