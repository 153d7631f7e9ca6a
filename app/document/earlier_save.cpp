#include "document/earlier_save.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "avatar/character.h"
#include "avatar/drawing.h"
#include "core/error.h"
#include "core/file_copies.h"
#include "core/file_names.h"
#include "core/log.h"
#include "core/output_guard.h"
#include "core/paths.h"
#include "core/text.h"
#include "document/figure_tuning.h"
#include "folder/avatar_file.h"
#include "folder/given_textures.h"
#include "folder/journal.h"
#include "fur/groom_file.h"
#include "import/model_versions.h"
#include "material/preset_file.h"
#include "material/preset_pictures.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

std::span<const DrawingFace> faces_of(const Document& document) {
    return document.avatar->drawing ? std::span(document.avatar->drawing->faces) : std::span<const DrawingFace>();
}

/// The picture of this name that was read from a file; null if there is none.
const std::string* face_bytes(const Document& document, const std::string& name) {
    const std::span<const DrawingFace> faces = faces_of(document);
    const auto face = std::ranges::find(faces, name, &DrawingFace::name);
    return face != faces.end() ? face->bytes.get() : nullptr;
}

/// A drawing may have gained or lost a picture and still be the same.
bool have_same_model(const Document& earlier, const Document& given) {
    return !compare_imports(earlier.source->model, given.source->model).is_changed &&
           std::ranges::all_of(faces_of(earlier), [&](const DrawingFace& face) {
               const std::string* other = face_bytes(given, face.name);
               return !face.bytes || other == nullptr || *face.bytes == *other;
           });
}

/// Whether a folder should take the files of its own model again, where they are others now. It warns if it should not.
bool takes_new_files(const Document& earlier, const Document& given) {
    const ModelDifference difference = compare_imports(earlier.source->model, given.source->model);
    if (difference.gained.empty() && difference.lost.empty()) {
        return false;
    }
    if (is_forced() || (difference.lost.empty() && !difference.is_rigged_otherwise)) {
        return true;
    }
    log_warning(
        fmt::format("The folder keeps its own copy of the model{}. With --force it takes the new one, {}",
                    difference.gained.empty() ? "" : ", which lacks " + join(difference.gained),
                    difference.lost.empty() ? "which may face another way" : "and loses " + join(difference.lost)));
    return false;
}

/// A later export keeps its name, but its copy in the folder gets a number.
bool is_copy_name(const fs::path& copy, const fs::path& original) {
    const std::string name = safe_file_name(os::to_utf8(original.filename()));
    const std::string copy_name = os::to_utf8(copy.filename());
    return copy.filename() == original.filename() || copy_name == name || copy_name == numbered_name(name, 2) ||
           copy_name == numbered_name(name, 3);
}

/// With its pictures, as a save removes those that the avatar no longer uses.
fs::path copy_preset_into(const fs::path& folder, const Material& preset) {
    const Material placed = with_pictures_at(preset, [&](const fs::path& source, const Image& picture) {
        return copy_picture_into(folder, source, picture);
    });
    return write_copy(folder, os::to_utf8(preset.file.filename()), format_json(preset_document(placed, folder)));
}

}  // namespace

bool was_opened_from(const Document& document, const fs::path& folder) {
    return is_same_file(document.source->file, folder / kAvatarFileName);
}

std::optional<Document> open_avatar_in_the_way(const fs::path& folder) {
    const fs::path file = final_path(folder / ".") / kAvatarFileName;
    if (!has_content(file)) {
        return std::nullopt;
    }
    refuse_to_replace_input(file);
    if (!holds_floof_avatar(file.parent_path())) {
        require_force(folder, "holds an avatar.json that is damaged or is another program's");
        return std::nullopt;
    }
    try {
        return load_document(os::to_utf8(file));
    } catch (const Error& error) {
        require_force(folder, fmt::format("holds an avatar that cannot be opened ({})", error.what()));
        return std::nullopt;
    }
}

std::optional<Document> find_earlier_save(const Document& given, const fs::path& folder) {
    std::optional<Document> earlier = was_opened_from(given, folder) ? std::nullopt : open_avatar_in_the_way(folder);
    if (!earlier || have_same_model(*earlier, given)) {
        return earlier;
    }
    const fs::path& model = earlier->source->model.front().path;
    if (!is_copy_name(model, given.source->model.front().path)) {
        require_force(folder, fmt::format("holds another model, {}", os::to_utf8(model.filename())));
        return std::nullopt;
    }
    if (!is_forced()) {
        fail(
            "{}: holds another model, or another version of {}; choose another name, or add --force to replace the "
            "model and keep the folder's expressions and tuning",
            os::to_utf8(folder), os::to_utf8(given.source->model.front().path.filename()));
    }
    return earlier;
}

Document with_tuning_of(const Document& earlier, const Document& given) {
    const bool has_new_picture = std::ranges::any_of(
        faces_of(given), [&](const DrawingFace& face) { return face.bytes && !face_bytes(earlier, face.name); });
    const bool same_model = have_same_model(earlier, given);
    const bool keeps_files = same_model && !takes_new_files(earlier, given);
    Document merged = earlier;
    if (keeps_files && !has_new_picture) {
        return merged;
    }
    Avatar avatar = *given.avatar;
    avatar.name = earlier.avatar->name;
    avatar.rig = tuned_rig(avatar, *earlier.character);
    AvatarSource source = *earlier.source;
    source.model = (keeps_files ? earlier : given).source->model;
    for (const ModelFile& picture : earlier.source->model) {
        if (!picture.surface.empty() && surface_named(given, picture.surface) < avatar.surfaces.size()) {
            apply_given_texture(picture, avatar, source.model);
        }
    }
    if (!same_model) {  // A recipe belongs to the model that was made from it.
        merged.recipe = given.recipe;
        merged.making = given.making;
        if (!given.recipe) {
            Json settings = *source.document;
            settings.erase(kRecipeKey);
            settings.erase(kRecipeChecksumKey);
            source.document = std::make_shared<const Json>(std::move(settings));
        }
    }
    merged.avatar = std::make_shared<const Avatar>(std::move(avatar));
    merged.source = std::make_shared<const AvatarSource>(std::move(source));
    merged.rest = given.rest;
    merged.grooms = given.grooms;
    merged.materials = given.materials;
    for (std::size_t surface = 0; surface < merged.materials.size(); ++surface) {
        const std::size_t old = surface_named(earlier, given.avatar->surfaces[surface].name);
        if (old < earlier.materials.size()) {
            merged.materials[surface] = earlier.materials[old];
            take_kit_pictures(given.materials[surface], merged.materials[surface]);
        }
    }
    return merged;
}

void restore_tuned_copies(const Document& earlier, Document& document) {
    for (std::size_t surface = 0; surface < document.materials.size(); ++surface) {
        const std::size_t old = surface_named(earlier, document.avatar->surfaces[surface].name);
        const fs::path original = document.materials[surface].file;
        if (old == earlier.materials.size() || !is_copy_name(earlier.materials[old].file, original)) {
            continue;
        }
        if (is_same_file(original.parent_path(), data_dir() / "materials") ||
            os::stamp_of(original).modified_nanoseconds <=
                os::stamp_of(earlier.materials[old].file).modified_nanoseconds) {
            document.materials[surface] = earlier.materials[old];
        }
    }
}

std::vector<fs::path> back_up_replaced_work(const Document& earlier, const Document& next) {
    const fs::path folder = earlier.source->file.parent_path();
    std::set<fs::path> copies;
    if (has_groom(earlier.grooms)) {
        const std::string groom = encode_groom(*earlier.avatar, earlier.grooms);
        if (groom != encode_groom(*next.avatar, next.grooms)) {
            copies.insert(write_copy(folder, "earlier groom.bin", groom));
        }
    }
    for (const Material& preset : earlier.materials) {
        const auto is_it = [&](const Material& other) { return same_coat(other, preset); };
        if (name_within(folder, preset.file) && std::ranges::none_of(next.materials, is_it)) {
            copies.insert(copy_preset_into(folder / "earlier presets", preset));
        }
    }
    return {copies.begin(), copies.end()};
}

std::vector<fs::path> back_up_lost_files(const Document& earlier, const Document& next) {
    const ModelDifference difference = compare_imports(earlier.source->model, next.source->model);
    std::vector<fs::path> copies;
    for (const ModelFile& file : own_files(earlier.source->model)) {
        if (!difference.is_changed && std::ranges::count(difference.lost, file.link) > 0) {
            copies.push_back(write_copy(earlier.source->file.parent_path() / "earlier files",
                                        portable_name(os::to_utf8(file.path.filename())), *file.bytes));
        }
    }
    return copies;
}

}  // namespace floof
