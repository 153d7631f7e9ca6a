#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace floof {

/// Finds a file that a model names. The name may be a Windows path, be in another letter case, point to where the
/// file was before it was moved next to the model or into a textures folder, or have been changed by portable_name().
std::optional<std::filesystem::path> find_linked_file(const std::filesystem::path& model, std::string name);

/// The name that a linked file has in an avatar folder if Windows would take its own for another's.
/// find_linked_file() prefers it.
std::string distinct_link_name(std::string_view link);

/// For a model in a Unity project or an archive, a picture of the link's name anywhere in it, in any format.
std::optional<std::filesystem::path> find_picture_in_assets(const std::filesystem::path& model, std::string_view link);

/// Whether it is in a format that Unity takes and Floof does not: TIFF, DDS or OpenEXR.
bool is_unread_texture(const std::filesystem::path& file);

/// The PNG of the same name beside such a texture, if there is one. Otherwise `file` itself.
std::filesystem::path readable_version_of(const std::filesystem::path& file);

}  // namespace floof
