#include "studio/previews/thumbnail.h"

#include <algorithm>
#include <cmath>

#include "avatar/skinning.h"
#include "core/error.h"
#include "core/paths.h"
#include "document/furify_document.h"
#include "document/furify_settings.h"
#include "document/painted_document.h"
#include "fur/groom_file.h"
#include "material/preset_file.h"
#include "material/sections.h"
#include "os/folders.h"
#include "os/utf8.h"
#include "studio/files/preset_library.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

template <typename Item>
std::size_t hash_of(const std::vector<Item>& items) {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

/// Differs between avatars, or grooms, that look different.
std::string avatar_key(const Document& document) {
    const std::shared_ptr<const Avatar> painted = painted_document(document).avatar;
    const Avatar& avatar = *painted;
    std::string key = fmt::format("{} {}", hash_of(posed_vertices(avatar, document.rest)), document.seed);
    for (const Image& image : avatar.images) {
        key += fmt::format(" {}", hash_of(image.rgba));
    }
    for (const Surface& surface : avatar.surfaces) {
        const glm::vec4 colour = surface.appearance.base_colour;
        key += fmt::format(" {} {} {} {}", colour.r, colour.g, colour.b, colour.a);
    }
    for (const std::shared_ptr<const SurfaceGroom>& groom : document.grooms) {
        key += groom ? fmt::format(" {} {} {} {}", hash_of(groom->points), groom->mask ? hash_of(groom->mask->rgba) : 0,
                                   groom->replaces_preset_mask, groom->keeps_bare_colour)
                     : " -";
    }
    return key + fmt::format(" {}", document.furify ? document.furify->coat_scale : 0.0F);
}

std::string preset_key(const Material& material) {
    std::string key = describe_resolved(material);
    for (const std::string& name : material_key_names()) {
        if (const std::shared_ptr<const Image> picture = find_map(material, name)) {
            key += fmt::format(" {}", hash_of(picture->rgba));
        }
    }
    return key;
}

void forget_oldest_thumbnails() {
    constexpr std::size_t kMostKept = 400;
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(thumbnail_cache_dir(), ignored)) {
        files.emplace_back(entry.last_write_time(ignored), entry.path());
    }
    std::ranges::sort(files, std::greater());
    for (std::size_t index = kMostKept; index < files.size(); ++index) {
        fs::remove(files[index].second, ignored);
    }
}

std::optional<Image> read_cached(const fs::path& file) {
    try {
        return load_image(file);
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// Read as the program starts, since an upgrade may replace the file while this version still draws.
const auto kProgramTime = [] {
    std::error_code ignored;
    return fs::last_write_time(os::program_path(), ignored).time_since_epoch().count();
}();

}  // namespace

fs::path thumbnail_cache_dir() {
    return user_cache_dir() / "thumbnails";
}

Image cached_thumbnail(std::string_view key, const std::function<Image()>& make) {
    const std::size_t hash = std::hash<std::string>{}(fmt::format("{} {}", key, kProgramTime));
    const fs::path file = thumbnail_cache_dir() / os::to_path(fmt::format("{:016x}.png", hash));
    if (std::optional<Image> cached = read_cached(file)) {
        return std::move(*cached);
    }
    Image image = make();
    try {
        save_png(image, file);
    } catch (const Error&) {
        return image;  // Without a cache it is only slower.
    }
    forget_oldest_thumbnails();
    return image;
}

ThumbnailSubject::ThumbnailSubject(Document document, std::size_t selected, std::string_view source, CoatTrial trial)
    : document_(std::move(document)), selected_(selected), trial_(std::move(trial)) {
    document_.materials[selected] = {};
    document_.lighting = {};
    // tools/thumbnails.py draws on these.
    const bool is_drawing = document_.avatar->drawing != nullptr;
    is_shipped_ = source == (is_drawing ? "red_panda" : "fox") && !has_groom(document_.grooms) && trial_.are_original &&
                  std::ranges::all_of(document_.materials, is_bare) &&
                  selected == surface_named(document_, is_drawing ? "Picture" : "Fur") && !document_.paint;
}

bool ThumbnailSubject::operator==(const ThumbnailSubject& other) const {
    if (document_.paint != other.document_.paint) {
        return false;
    }
    return document_.avatar == other.document_.avatar && document_.grooms == other.document_.grooms &&
           selected_ == other.selected_ && trial_.colours == other.trial_.colours &&
           same_coat(trial_.markings, other.trial_.markings) &&
           std::ranges::equal(document_.materials, other.document_.materials, same_coat);
}

std::optional<Image> ThumbnailSubject::shipped_picture(const PresetCard& card) const {
    if (card.origin == "bundled") {
        const std::string folder = std::string(document_.avatar->drawing ? "drawing" : "model") +
                                   (trial_.colours == CoatColours::kCoats ? "_coloured" : "");
        return read_cached(data_dir() / "materials" / "thumbnails" / folder / os::to_path(card.reference + ".png"));
    }
    return is_bundled(card.file) ? read_cached(card.file.parent_path() / "thumbnail.png") : std::nullopt;
}

Material ThumbnailSubject::fur_of(const PresetCard& card) const {
    const Material preset = fitted_preset(load_preset(card.file), document_);
    return is_taken_whole(card) ? preset : with_coat(trial_.markings, preset, trial_.colours, trial_.wearer);
}

Image ThumbnailSubject::picture_with(const Material& material, int side, const StillRenderer::Draw& draw) const {
    Scene scene{document_, {.width = side, .height = side}};
    scene.document.materials[selected_] = material;
    std::string key = fmt::format("{} {} {} {}", avatar_key(document_), selected_, side, trial_.is_close_up);
    for (const Material& each : scene.document.materials) {
        key += is_bare(each) ? " bare" : " " + preset_key(each);
    }
    return cached_thumbnail(key, [&] {
        scene.view.camera = camera(scene);
        return draw(scene);
    });
}

/// On the head, unless little of the selected surface is there.
Camera ThumbnailSubject::camera(const Scene& scene) const {
    Camera camera = framed_camera(scene.document, scene.view, Framing::kHead);
    const float spread = std::tan(glm::radians(camera.fov_degrees) / 2);
    const float half_side = spread * glm::distance(camera.eye, camera.target);
    const std::vector<Vertex> vertices = posed_vertices(*document_.avatar, document_.rest);
    Bounds selected;
    std::size_t in_view = 0;
    std::size_t selected_in_view = 0;
    for (std::size_t index = 0; index < document_.materials.size(); ++index) {
        const Surface& surface = document_.avatar->surfaces[index];
        for (const Vertex& vertex : std::span(vertices).subspan(surface.first_vertex, surface.vertex_count)) {
            const glm::vec3 offset = glm::abs(vertex.position - camera.target);
            const bool is_in_view = std::max(offset.x, offset.y) < half_side;
            in_view += is_in_view ? 1 : 0;
            if (index == selected_) {
                selected.add(vertex.position);
                selected_in_view += is_in_view ? 1 : 0;
            }
        }
    }
    if (const float side = std::max(selected.size().x, selected.size().y);
        !selected.empty() && side > 0 && 10 * selected_in_view < in_view) {
        camera = {.eye = selected.centre() + glm::vec3(0, 0, selected.size().z / 2 + 0.6F * side / spread),
                  .target = selected.centre(),
                  .fov_degrees = camera.fov_degrees};
    } else if (trial_.is_close_up) {
        constexpr glm::vec3 kToCheek{0.25F, -0.65F, 0};  // In half sides of the head's picture.
        constexpr float kZoom = 2;
        camera.eye += half_side * kToCheek;
        camera.target += half_side * kToCheek;
        camera.fov_degrees = glm::degrees(2 * std::atan(spread / kZoom));
    }
    return camera;
}

}  // namespace floof
