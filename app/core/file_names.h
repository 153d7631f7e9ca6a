#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace floof {

/// Any text as the name of one visible file that Linux, Windows and macOS all take.
std::string safe_file_name(std::string_view text);

/// One step of a path, changed as little as Windows needs, for a file that a model links to by name.
std::string portable_name(std::string_view name);

/// "fur.json" for 1, "fur 2.json" for 2, and so on.
std::string numbered_name(const std::string& name, int number);

/// Whether a link in a file of `folder` leads to a network share on another computer. Such a link is never followed,
/// because Windows would tell that computer who the user is.
bool leads_to_other_computer(const std::filesystem::path& folder, std::string_view link);

/// Where a link in a file of `folder` leads. Throws Error if that is another computer.
std::filesystem::path linked_path(const std::filesystem::path& folder, std::string_view link);

/// The one absolute spelling of a path, which need not exist.
std::filesystem::path resolved_path(const std::filesystem::path& path);

/// The absolute path of a folder, with links followed as far as it exists. Empty means the current folder.
/// Throws Error if the system cannot follow the path.
std::filesystem::path real_folder(const std::filesystem::path& folder);

/// The path from `folder` to `file`, if that is where it lies once links to folders are followed.
std::optional<std::string> name_within(const std::filesystem::path& folder, const std::filesystem::path& file);

/// Whether writing `folder / name` stays in the folder: it is relative, has no "..", and passes no symbolic link.
bool stays_within(const std::filesystem::path& folder, const std::string& name);

/// Whether there is a plain file there with just these bytes.
bool file_holds(const std::filesystem::path& file, std::string_view bytes);

/// Saves a file whose name Floof made up. If a symbolic link has that name, the link is replaced, not what it leads to.
void write_file_over_link(const std::filesystem::path& file, std::string_view bytes);

}  // namespace floof
