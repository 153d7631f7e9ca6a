#include "document/surface_texture.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/file_names.h"
#include "folder/given_textures.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

void give_picture(Document& document, const ModelFile& picture) {
    Avatar avatar = *document.avatar;
    AvatarSource source =
        document.source ? *document.source : AvatarSource{.document = std::make_shared<const Json>(Json::object())};
    apply_given_texture(picture, avatar, source.model);
    document.avatar = std::make_shared<const Avatar>(std::move(avatar));
    if (document.source) {
        document.source = std::make_shared<const AvatarSource>(std::move(source));
    }
}

bool is_named_in_folder(const AvatarSource& source, const ModelFile& picture) {
    const Json textures = source.document->value(kTexturesKey, Json());
    const Json name = textures.is_object() ? textures.value(picture.surface, Json()) : Json();
    return name.is_string() && source.can_locate(name.get<std::string>()) &&
           resolved_path(source.locate(name)) == resolved_path(picture.path);
}

}  // namespace

void give_texture(Document& document, const std::string& surface, const fs::path& picture) {
    give_picture(document, read_given_texture(surface, picture));
}

bool has_given_texture(const Document& document, const std::string& surface) {
    return document.source && !surface.empty() &&
           std::ranges::count(document.source->model, surface, &ModelFile::surface) > 0;
}

void remove_texture(Document& document, const std::string& surface) {
    if (has_given_texture(document, surface)) {
        Avatar avatar = *document.avatar;
        AvatarSource source = *document.source;
        remove_given_texture(surface, avatar, source.model);
        document.avatar = std::make_shared<const Avatar>(std::move(avatar));
        document.source = std::make_shared<const AvatarSource>(std::move(source));
    }
}

void apply_texture_flag(Document& document, std::string_view flag) {
    std::size_t equals = flag.find('=');
    for (std::size_t at = equals; at != std::string_view::npos; at = flag.find('=', at + 1)) {
        equals = surface_named(document, flag.substr(0, at)) < document.avatar->surfaces.size() ? at : equals;
    }
    if (equals == std::string_view::npos || equals == 0 || equals + 1 == flag.size()) {
        fail<UsageError>(R"(--texture {}: give a surface and a picture, as in "{}=coat.png")", flag,
                         document.avatar->surfaces.front().name);
    }
    give_texture(document, std::string(flag.substr(0, equals)), os::to_path(flag.substr(equals + 1)));
}

void carry_over_textures(const Document& from, Document& to, std::vector<std::string>& warnings) {
    if (!from.source) {
        return;
    }
    const Json named = from.source->document->value(kTexturesKey, Json());
    for (const Surface& surface : from.avatar->surfaces) {
        if (named.contains(surface.name) && !has_given_texture(from, surface.name) &&
            std::ranges::count(from.source->unread_textures, surface.name) == 0) {
            remove_texture(to, surface.name);
        }
    }
    for (const ModelFile& picture : from.source->model) {
        if (picture.surface.empty() || is_named_in_folder(*from.source, picture)) {
            continue;
        }
        if (surface_named(to, picture.surface) == to.avatar->surfaces.size()) {
            warnings.push_back(fmt::format(R"({} is left out, as the model no longer has the surface "{}".)",
                                           os::to_utf8(picture.path.filename()), picture.surface));
            continue;
        }
        std::error_code ignored;
        give_picture(to,
                     fs::exists(picture.path, ignored) ? read_given_texture(picture.surface, picture.path) : picture);
    }
}

}  // namespace floof
