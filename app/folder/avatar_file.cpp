#include "folder/avatar_file.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/json_cursor.h"
#include "core/text.h"
#include "folder/character_file.h"
#include "folder/character_json.h"
#include "folder/drawing_keys.h"
#include "folder/given_textures.h"
#include "folder/journal.h"
#include "folder/prop_files.h"
#include "import/import_job.h"
#include "import/import_model.h"
#include "import/linked_files.h"
#include "material/preset_file.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

constexpr const char* kEditAdvice = "correct it in a text editor";

/// The keys that are not a Character's. They belong to the folder, so an exported model does not keep them.
const std::vector<std::string> kFileKeys = {
    "format",   "version",          "name",      "model",  "surfaces",       "groom",
    "paint",    "pictures",         "placement", "furify", kDrawingRulesKey, kSavingKey,
    kRecipeKey, kRecipeChecksumKey, kTexturesKey};

std::vector<std::string> known_keys() {
    std::vector<std::string> keys = character_keys();
    keys.insert(keys.end(), kFileKeys.begin(), kFileKeys.end());
    return keys;
}

/// Gives the keys of the document and of its surfaces their usual spelling.
Json with_canonical_spelling(Json document, const std::string& file) {
    if (!document.is_object()) {
        return document;
    }
    document = with_canonical_keys(document, known_keys(), file);
    if (document.value("surfaces", Json()).is_object()) {
        for (Json& entry : document["surfaces"]) {
            entry = entry.is_object() ? with_canonical_keys(entry, std::vector<std::string>{"preset"}, file) : entry;
        }
    }
    return document;
}

class AvatarFileReader {
public:
    explicit AvatarFileReader(const std::shared_ptr<AvatarSource>& source)
        : source_(*source), file_(source->file), loaded_{.source = source} {}

    LoadedAvatar read(const JsonCursor& root, const ImportProgress& progress) {
        ImportJob job{.progress = progress, .searches_surroundings = false};
        const fs::path model = find_model(root["model"]);
        avatar() =
            is_picture_file(model) ? read_drawing(model, root, source_) : import_model(model, &source_.model, job);
        loaded_.grooms = std::move(job.grooms);
        avatar().name = root["name"].text(avatar().name);
        warn_of_unknown_keys(root, known_keys());
        read_surfaces(root["surfaces"]);
        read_given_textures(root[kTexturesKey], source_, avatar());
        loaded_.character = read_character(root, file_, avatar(),
                                           [&](const std::string& name) { return load_folder_preset(source_, name); });
        loaded_.character = with_prop_files_read(loaded_.character, source_, avatar().warnings);
        return std::move(loaded_);
    }

private:
    Avatar& avatar() { return loaded_.avatar; }

    fs::path find_model(const JsonCursor& link) const {
        if (link.text().empty()) {
            link.reject(R"(must name the model file, as in "model": "model.glb")");
        }
        const std::optional<fs::path> model = find_linked_file(file_, link.text());
        if (!model) {
            source_.locate(link.text());  // It throws if the cause is that the file is on another computer.
            fail(R"({} is "{}", which is missing; put it in the avatar's folder)", link.place(), link.text());
        }
        return *model;
    }

    void warn_of_unknown_keys(const JsonCursor& object, const std::vector<std::string>& known) {
        for (const auto& [key, value] : object.members()) {
            if (std::ranges::count(known, key) == 0) {
                avatar().warnings.push_back(unknown_key_warning(file_.string(), key, known));
            }
        }
    }

    void read_surfaces(const JsonCursor& surfaces) {
        loaded_.materials.resize(avatar().surfaces.size());
        const KnownNames known{names_of(avatar().surfaces), "the model has no surface"};
        std::map<std::string, Material> presets;  // So that surfaces with one preset share its mask.
        for (const auto& [name, entry] : surfaces.members()) {
            warn_of_unknown_keys(entry, {"preset"});
            const std::string preset = entry["preset"].text();
            known.warn_unless_known(name, file_.string(), avatar().warnings);
            const int surface = index_named(avatar().surfaces, name);
            if (surface < 0 || preset.empty()) {
                continue;
            }
            try {
                if (!presets.contains(preset)) {
                    presets[preset] = load_folder_preset(source_, preset);
                }
            } catch (const Error& error) {
                fail("{}: {}", entry["preset"].place(), error.what());
            }
            loaded_.materials[surface] = presets[preset];
        }
    }

    AvatarSource& source_;
    const fs::path& file_;
    LoadedAvatar loaded_;
};

}  // namespace

LoadedAvatar load_avatar_file(const fs::path& file, const ImportProgress& progress) {
    const os::FolderLock lock(file.parent_path(), os::FolderLock::Mode::kShared);
    const auto source = std::make_shared<AvatarSource>();
    source->file = file;
    source->document = std::make_shared<const Json>(with_canonical_spelling(load_json(file), file.string()));
    const Json& document = *source->document;
    require_format(document, file.string(), "floof.avatar", 1);
    return AvatarFileReader(source).read(JsonCursor(document, file.string(), kEditAdvice), progress);
}

bool is_floof_avatar(const Json& document) {
    if (!document.is_object()) {
        return false;
    }
    // Keys may be typed in any case, and one that was written by hand may state no format.
    bool names_a_model = false;
    for (const auto& [key, value] : document.items()) {
        if (to_lower(trim(key)) == "format") {
            return value.is_string() && to_lower(trim(value.get<std::string>())) == "floof.avatar";
        }
        names_a_model = names_a_model || (to_lower(trim(key)) == "model" && value.is_string());
    }
    return names_a_model;
}

bool holds_floof_avatar(const fs::path& folder) {
    try {
        return is_floof_avatar(load_json(folder / kAvatarFileName));
    } catch (const Error&) {
        return false;
    }
}

Json without_file_keys(Json document) {
    for (const std::string& key : kFileKeys) {
        document.erase(key);
    }
    return document;
}

Material load_folder_preset(const AvatarSource& source, const std::string& name) {
    const fs::path folder = source.file.parent_path();
    std::string path = name;
    std::ranges::replace(path, '\\', '/');  // As typed on Windows.
    return load_material(path, folder,
                         [&](const fs::path& file) { return committed_file(folder, *source.document, file); });
}

}  // namespace floof
