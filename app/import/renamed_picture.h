#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace floof {

/// Whether a missing picture may be replaced by one that was moved or renamed. A saved folder must keep its look.
enum class RenamedPictures { kSought, kIgnored };

struct StandIn {
    std::string link;  ///< What the model asks for.
    std::string file;  ///< The absolute path of what is used instead.
};

/// For a texture that is missing, the file name of the one picture by the model that has almost its name, as
/// "coat_01.png" has for "coat_01v2.png". Pictures that the model's `links` name already have a use, and do not count.
std::optional<std::string> find_renamed_picture(const std::filesystem::path& model, const std::string& link,
                                                std::span<const std::string> links);

}  // namespace floof
