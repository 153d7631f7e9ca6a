#include "studio/files/autosave_slot.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/file_names.h"
#include "core/json_cursor.h"
#include "core/paths.h"
#include "document/fields.h"
#include "document/save_avatar.h"
#include "folder/avatar_source.h"
#include "material/preset_file.h"
#include "material/sections.h"
#include "os/folders.h"
#include "os/utf8.h"
#include "studio/files/merge.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

constexpr const char* kNoteName = "autosave.json";
constexpr std::string_view kFormat = "floof.autosave";

Json load_note(const fs::path& folder) {
    Json note = load_json(folder / kNoteName);
    require_format(note, (folder / kNoteName).string(), kFormat, 1);
    return note;
}

Json files_named_by(const Material& material) {
    return {{"file", material.file.string()}, {"pictures", picture_paths(material)}};
}

/// The material names its own files again, in place of the slot's copies.
Material as_it_was(Material material, const JsonCursor& note, OpenDocument& document) {
    material.file = os::to_path(note["file"].text());
    for (const auto& [key, path] : picture_paths(material)) {
        material_key(key).store(material, note["pictures"][key].text(path));
    }
    if (!material.file.empty() && document.known_preset(material.file) == nullptr) {
        try {
            document.note_preset(load_preset(material.file));
        } catch (const Error&) {
            material.file.clear();
        }
    }
    return material;
}

/// A mask or a map fits one model's UVs. So when the model has changed, as a bundled one may between releases, those
/// that came with the old model give way to those that came with the new. The program may have moved too, so a picture
/// is known by its own name and its folder's.
void take_new_pictures(const Material& fresh, Material& material) {
    const auto ending = [](const std::string& text) {
        const fs::path path = os::to_path(text);
        return path.parent_path().filename() / path.filename();
    };
    const std::map<std::string, std::string> paths = picture_paths(material);
    for (const auto& [key, path] : picture_paths(fresh)) {
        if (const auto old = paths.find(key); old != paths.end() && ending(old->second) == ending(path)) {
            set_picture(material, material_key(key), os::to_path(path), find_map(fresh, key));
        }
    }
}

}  // namespace

fs::path autosave_dir() {
    return os::user_folder(os::UserFolder::kLocalData) / "floof" / "autosave";
}

/// It includes plain choices of preset and placement, as the settings keep none while there is unsaved work.
UnsavedWork unsaved_work(const OpenDocument& document) {
    UnsavedWork work{.source = document.source(), .document = document.current(), .own = document.own_look()};
    for (const DocumentField& field : document_fields()) {
        if (field.copy != nullptr && field.is_in_folder() && field.differs(work.document, document.saved())) {
            work.fields.push_back(field.key);
        }
    }
    const bool is_other_avatar = std::ranges::count(work.fields, kAvatarField) > 0;
    for (std::size_t surface = 0; surface < work.document.materials.size(); ++surface) {
        if (is_other_avatar || document.unsaved(surface) ||
            !same_coat(work.document.materials[surface], document.saved().materials[surface])) {
            work.surfaces.push_back(surface);
        }
    }
    return work;
}

std::shared_ptr<AutosaveSlot> AutosaveSlot::make(const std::string& avatar_name) {
    std::error_code error;
    fs::create_directories(autosave_dir(), error);
    const fs::path folder =
        os::make_unique_folder(autosave_dir() / os::to_path(safe_file_name(avatar_name) + '-'), error);
    std::shared_ptr<AutosaveSlot> slot = error ? nullptr : claim(folder);
    if (!slot) {
        fail("{}: cannot make a folder there: {}; free some space, or make it writable", autosave_dir().string(),
             (error ? error : os::last_error()).message());
    }
    return slot;
}

std::vector<std::shared_ptr<AutosaveSlot>> AutosaveSlot::abandoned() {
    std::vector<std::pair<fs::file_time_type, fs::path>> folders;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(autosave_dir(), error)) {
        if (const fs::file_time_type time = fs::last_write_time(entry.path() / kNoteName, error); !error) {
            folders.emplace_back(time, entry.path());
        }
    }
    std::ranges::sort(folders, std::greater());
    std::vector<std::shared_ptr<AutosaveSlot>> slots;
    for (const auto& [time, folder] : folders) {
        if (std::shared_ptr<AutosaveSlot> slot = claim(folder)) {
            try {
                slot->source_ = load_note(folder).at("source");
            } catch (const std::exception&) {
                slot->source_ = os::to_utf8(slot->avatar_folder());  // It is then reported, but never restored.
            }
            slots.push_back(std::move(slot));
        }
    }
    return slots;
}

std::shared_ptr<AutosaveSlot> AutosaveSlot::claim(const fs::path& folder) {
    std::optional<os::FolderLock> lock = os::FolderLock::try_lock(folder);
    return std::shared_ptr<AutosaveSlot>(lock ? new AutosaveSlot(folder, std::move(*lock)) : nullptr);
}

void AutosaveSlot::write(const UnsavedWork& work) {
    save_avatar(work.document, avatar_folder());
    Json note = {{"format", kFormat}, {"version", 1}, {"source", work.source}};
    for (const std::string_view key : work.fields) {
        note[std::string(key)] = true;
    }
    for (const std::size_t surface : work.surfaces) {
        const std::string& name = work.document.avatar->surfaces[surface].name;
        Json& entry = note[std::string(kSurfacesField)][name] = files_named_by(work.document.materials[surface]);
        if (const Material* own = work.own.fur(name)) {
            const std::string preset = fmt::format("by-hand/{}.json", surface);
            entry["by_hand"] = files_named_by(*own);
            if (!is_bare(*own)) {
                save_preset(*own, folder_ / preset);
                entry["by_hand"]["preset"] = preset;
            }
        }
    }
    save_json(note, folder_ / kNoteName);
}

void AutosaveSlot::restore(OpenDocument& document, std::vector<std::string>& warnings,
                           const ImportProgress& progress) const {
    const Json json = load_note(folder_);
    const JsonCursor note(json, (folder_ / kNoteName).string(), "open the avatar folder beside it");
    const Document kept = load_document(avatar_folder().string(), progress);
    Document restored = document.current();
    for (const DocumentField& field : document_fields()) {
        if (field.copy != nullptr && json.value(std::string(field.key), Json()) == true) {
            field.copy(kept, restored, warnings);
        }
    }
    const bool is_other_model = !same_own_files(kept.source->model, restored.source->model);
    Document by_hand = restored;
    for (const auto& [name, entry] : note[std::string(kSurfacesField)].members()) {
        const std::size_t from = surface_named(kept, name);
        const std::size_t to = surface_named(restored, name);
        if (from >= kept.materials.size() || to >= restored.materials.size()) {
            continue;
        }
        const Material fresh = restored.materials[to];
        by_hand.materials[to] = restored.materials[to] = as_it_was(kept.materials[from], entry, document);
        if (const JsonCursor own = entry["by_hand"]) {
            const std::string preset = own["preset"].text();
            by_hand.materials[to] =
                as_it_was(preset.empty() ? Material() : load_preset(folder_ / os::to_path(preset)), own, document);
        }
        if (is_other_model) {
            take_new_pictures(fresh, restored.materials[to]);
            take_new_pictures(fresh, by_hand.materials[to]);
        }
    }
    document.restore(std::move(restored), by_hand);
}

void AutosaveSlot::discard() {
    std::error_code ignored;
    fs::remove(folder_ / kNoteName, ignored);  // First, so that half a slot is never restored.
    fs::remove_all(folder_, ignored);
}

}  // namespace floof
