#include "import/draft/texture_loader.h"

#include <algorithm>

#include "core/error.h"
#include "core/input_limits.h"
#include "core/working_copy.h"
#include "import/linked_files.h"

namespace floof {
namespace {

constexpr std::size_t kDecodedBytes = std::size_t{2} << 30U;  // A small file can hold any number of huge, blank images.

}  // namespace

std::optional<int> TextureLoader::embedded(const std::string& name, const std::function<std::string()>& read_bytes,
                                           const std::filesystem::path& file) {
    const auto [entry, is_new] = loaded_.try_emplace(name);
    if (is_new) {
        try {
            if (decoded_bytes_ >= kDecodedBytes) {
                fail("{} is left out, as the textures already fill {} GB; scale them down", name, kDecodedBytes >> 30U);
            }
            const glm::ivec2 size = full_size_of(avatar_.images.emplace_back(decode_working_copy(read_bytes(), name)));
            decoded_bytes_ += std::size_t{4} * size.x * size.y;
            entry->second = static_cast<int>(avatar_.images.size()) - 1;
        } catch (const Error& error) {
            avatar_.warnings.emplace_back(error.what());
            if (is_unread_texture(file)) {
                avatar_.warnings.back() +=
                    ". A PNG of the same name beside it is used instead; or give the new picture to its surface, with "
                    "Colour picture in the studio or --texture";
            }
        }
    }
    return entry->second;
}

void TextureLoader::seek_renamed(std::vector<std::string> colours, std::vector<std::string> links) {
    colour_links_ = std::move(colours);
    links_ = std::move(links);
}

std::optional<std::filesystem::path> TextureLoader::find_stand_in(const std::string& link) {
    if (std::optional<std::filesystem::path> moved = find_picture_in_assets(model_, link)) {
        return moved;
    }
    const std::optional<std::string> renamed =
        std::ranges::count(colour_links_, link) > 0 ? find_renamed_picture(model_, link, links_) : std::nullopt;
    if (!renamed) {
        return std::nullopt;
    }
    avatar_.warnings.push_back(
        fmt::format(R"({}: texture "{}" is missing, so "{}" is used)", model_.string(), link, *renamed));
    return find_linked_file(model_, *renamed);
}

std::optional<int> TextureLoader::linked(const std::string& link) {
    const std::string name = fmt::format(R"({}: texture "{}")", model_.string(), link);
    if (const auto known = loaded_.find(name); known != loaded_.end()) {
        return known->second;
    }
    std::optional<std::filesystem::path> path = find_linked_file(model_, link);
    if (!path && stand_ins_ != nullptr) {
        if (const std::optional<std::filesystem::path> stand_in = find_stand_in(link)) {
            stand_ins_->push_back({link, std::filesystem::absolute(*stand_in).string()});
            const auto read_it = [&] { return read_file(*stand_in, limits::kImageBytes); };
            return loaded_[name] = embedded(stand_in->string(), read_it, *stand_in);
        }
    }
    const auto read_bytes = [&] {
        if (!path) {
            fail("{} is missing; put it next to the model", name);
        }
        return read_file(*path, limits::kImageBytes);
    };
    return embedded(name, read_bytes, path.value_or(""));
}

}  // namespace floof
