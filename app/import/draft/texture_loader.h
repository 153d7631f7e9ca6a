#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "avatar/avatar.h"
#include "import/renamed_picture.h"

namespace floof {

/// Decodes each of a model's images once, into the avatar. One that is missing or damaged becomes a warning.
class TextureLoader {
public:
    /// With `stand_ins`, a missing picture is sought in the model's Unity project, and is listed there if found.
    TextureLoader(std::filesystem::path model, Avatar& avatar, std::vector<StandIn>* stand_ins = nullptr)
        : model_(std::move(model)), avatar_(avatar), stand_ins_(stand_ins) {}

    /// Both give an index into Avatar::images. `name` tells the images apart, and starts the warning.
    /// `file` is where the bytes come from, if they have a file of their own.
    std::optional<int> embedded(const std::string& name, const std::function<std::string()>& read_bytes,
                                const std::filesystem::path& file = {});
    std::optional<int> linked(const std::string& link);

    /// Lets a renamed picture stand in too, for the links in `colours`. `links` are all that the model has.
    void seek_renamed(std::vector<std::string> colours, std::vector<std::string> links);

private:
    std::optional<std::filesystem::path> find_stand_in(const std::string& link);

    std::filesystem::path model_;
    Avatar& avatar_;
    std::vector<StandIn>* stand_ins_;
    std::vector<std::string> colour_links_;
    std::vector<std::string> links_;
    std::map<std::string, std::optional<int>> loaded_;
    std::size_t decoded_bytes_ = 0;
};

}  // namespace floof
