#include "editor/document.h"

#include <algorithm>

#include "avatar/skinning.h"
#include "core/error.h"
#include "editor/preset_library.h"
#include "material/preset_file.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

bool uses_file(const Material& material, const fs::path& file) {
    return !material.file.empty() && resolved_path(material.file) == resolved_path(file);
}

}  // namespace

Assignments presets_in(const Scene& scene) {
    Assignments presets;
    for (std::size_t surface = 0; surface < scene.materials.size(); ++surface) {
        presets[scene.avatar->surfaces[surface].name] = preset_reference(scene.materials[surface]);
    }
    return presets;
}

Document::Document(std::string source, Scene scene, Assignments assignments, Assignments originals)
    : source_(std::move(source)),
      scene_(std::move(scene)),
      saved_(scene_.materials),
      assignments_(std::move(assignments)),
      originals_(originals.empty() ? presets_in(scene_) : std::move(originals)),
      avatar_height_(posed_bounds(*scene_.avatar, scene_.rest).size().y) {}

std::string Document::original_preset(std::size_t surface) const {
    return originals_.at(scene_.avatar->surfaces[surface].name);
}

void Document::edit(const std::function<void(Scene&)>& change) {
    Scene changed = scene_;
    change(changed);
    scene_ = std::move(changed);
    ++revision_;
}

void Document::assign(std::size_t surface, const Material& material) {
    edit([&](Scene& scene) { scene.materials[surface] = material; });
    saved_[surface] = scene_.materials[surface];
    note_assignment(surface);
}

void Document::apply_to_all(std::size_t surface) {
    const Material edited = scene_.materials[surface];
    const Material saved = saved_[surface];
    edit([&](Scene& scene) { std::ranges::fill(scene.materials, edited); });
    std::ranges::fill(saved_, saved);
    for (std::size_t each = 0; each < saved_.size(); ++each) {
        note_assignment(each);
    }
}

bool Document::unsaved(std::size_t surface) const {
    return !same_coat(scene_.materials[surface], saved_[surface]);
}

bool Document::unsaved() const {
    return !std::ranges::equal(scene_.materials, saved_, same_coat);
}

fs::path Document::save(std::size_t surface) {
    const fs::path& own = scene_.materials[surface].file;
    fs::path file = own.empty() || is_bundled(own) ? copy_file_for(surface) : own;
    save_as(surface, file);
    return file;
}

void Document::save_as(std::size_t surface, const fs::path& file) {
    if (is_bundled(file)) {
        fail("{}: is among the files that come with Floof, which it never changes; save to another folder, such as {}",
             file.string(), user_presets_dir().string());
    }
    const Material before = scene_.materials[surface];
    Material after = before;
    if (!uses_file(before, file)) {
        after.name = file.stem();
        after.file = resolved_path(file);
    }
    save_preset(after, file);

    for (std::size_t other = 0; other < saved_.size(); ++other) {
        const Material& material = scene_.materials[other];
        const bool follows =
            unsaved(other) ? material.file == before.file && same_coat(material, before) : uses_file(material, file);
        if (other == surface || follows) {
            assign(other, after);
        } else if (uses_file(material, file)) {
            saved_[other] = after;
        }
    }
}

std::vector<fs::path> Document::save_all() {
    std::vector<fs::path> files;
    for (std::size_t surface = 0; surface < saved_.size(); ++surface) {
        if (!unsaved(surface)) {
            continue;
        }
        const auto is_its_file = [&](const fs::path& file) { return uses_file(scene_.materials[surface], file); };
        if (std::ranges::any_of(files, is_its_file)) {
            files.push_back(copy_file_for(surface));
            save_as(surface, files.back());
        } else {
            files.push_back(save(surface));
        }
    }
    return files;
}

std::vector<fs::path> Document::rescue() const {
    std::vector<fs::path> files;
    std::vector<Material> rescued;
    for (std::size_t surface = 0; surface < saved_.size(); ++surface) {
        const Material& material = scene_.materials[surface];
        if (unsaved(surface) &&
            std::ranges::none_of(rescued, [&](const Material& other) { return same_coat(material, other); })) {
            files.push_back(copy_file_for(surface, "unsaved"));
            rescued.push_back(material);
            rescued.back().name = files.back().stem();
            save_preset(rescued.back(), files.back());
        }
    }
    return files;
}

/// A surface that is back to its original follows the avatar again, wherever that is moved.
void Document::note_assignment(std::size_t surface) {
    const std::string& name = scene_.avatar->surfaces[surface].name;
    assignments_[name] = preset_reference(saved_[surface]);
    if (assignments_[name] == original_preset(surface)) {
        assignments_.erase(name);
    }
}

fs::path Document::copy_file_for(std::size_t surface, std::string_view suffix) const {
    return unused_user_preset(
        fmt::format("{} {} {}", scene_.avatar->name, scene_.avatar->surfaces[surface].name, suffix));
}

}  // namespace floof
