#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>
#include <vector>

namespace floof::os {

enum class UserFolder {
    kHome,
    kPictures,
    kVideos,
    kCache,      ///< For what programs can make again.
    kConfig,     ///< For programs' settings.
    kData,       ///< For what programs keep for the user.
    kState,      ///< For programs' logs.
    kLocalData,  ///< As kData, but never synchronised with other computers.
};

/// It may not exist yet.
std::filesystem::path user_folder(UserFolder folder);

/// The root of each drive that has a letter. Linux has none.
std::vector<std::filesystem::path> drives();

/// The file of the running program; empty if the system does not say.
std::filesystem::path program_path();

/// The file that a Process would run for this name, which has no extension.
std::optional<std::filesystem::path> find_program(std::string_view name);

/// Makes a new folder that only the user can open. Its path is `prefix` with a few random characters added.
std::filesystem::path make_unique_folder(const std::filesystem::path& prefix, std::error_code& error);

}  // namespace floof::os
