#include "material/preset_file.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "core/error.h"
#include "core/file_names.h"
#include "core/paths.h"
#include "core/text.h"
#include "material/chosen_coat.h"
#include "material/preset_pictures.h"
#include "material/sections.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kFormat = "floof.material";
constexpr int kVersion = 1;
constexpr const char* kOwnFurKey = "own_fur";
constexpr const char* kBorrowedKey = "borrowed";

fs::path bundled_dir() {
    return data_dir() / "materials";
}

/// Unknown keys are kept, with a warning.
Json checked_keys(const Json& object, std::span<const std::string> known, const std::string& place,
                  std::vector<std::string>& warnings) {
    Json result = with_canonical_keys(object, known, place);
    for (const auto& member : result.items()) {
        if (std::ranges::count(known, member.key()) == 0) {
            warnings.push_back(unknown_key_warning(place, member.key(), known));
        }
    }
    return result;
}

std::string read_text(const Json& document, const char* key, const std::string& place) {
    const Json value = document.value(key, Json());
    if (!value.is_null() && !value.is_string()) {
        fail("{}: {} must be text, in quotes", place, key);
    }
    return value.is_null() ? "" : value.get<std::string>();
}

void read_section(Json& object, const MaterialSection& section, const std::string& preset,
                  const ReadPicture& read_picture, Material& material) {
    const std::string place = fmt::format("{}: {}", preset, section.name);
    if (!object.is_object()) {
        fail(R"({} must be an object, such as {{"enabled": true}})", place);
    }
    std::vector<std::string> known;
    known.reserve(section.keys.size());
    for (const MaterialKey& key : section.keys) {
        known.emplace_back(key.row->key);
    }
    object = checked_keys(object, known, place, material.warnings);
    for (const MaterialKey& key : section.keys) {
        const std::string key_place = fmt::format("{}.{}", place, key.row->key);
        const Value value = value_from_json(*key.row, object.value(key.row->key, Json()), key_place);
        try {
            if (key.row->kind == ValueKind::kFile && value != key.row->omitted) {
                PresetPicture picture = read_picture(key.name, std::get<std::string>(value));
                set_picture(material, key, picture.file, std::move(picture.image));
            } else {
                set_value(material, key, value);
            }
        } catch (const Error& error) {
            fail("{}: {}", key_place, error.what());
        }
    }
}

enum class Keys { kPresentOrChanged, kAll };

Json preset_json(const Material& material, Json document, Keys keys, const fs::path& folder) {
    const auto write = [&](Json& object, const ParameterInfo& parameter, const Value& value) {
        if (keys == Keys::kAll || value != parameter.omitted || object.contains(parameter.key)) {
            object[std::string(parameter.key)] = value_to_json(value);
        }
    };
    document["format"] = kFormat;
    document["version"] = kVersion;
    document["name"] = material.name;
    write(document, {.key = "description", .omitted = std::string()}, material.description);
    write(document, reference_height_parameter(), material.reference_height);
    for (const MaterialSection& section : material_sections()) {
        if (!section.is_in(material)) {
            document.erase(section.name);
            continue;
        }
        Json& object = document[section.name];
        object = object.is_object() ? object : Json::object();
        for (const MaterialKey& key : section.keys) {
            Value value = key.get(material);
            if (key.row->kind == ValueKind::kFile && value != key.row->omitted) {
                const fs::path path = os::to_path(std::get<std::string>(value));
                // A name that a program typed in, and that leads to no folder from here, is the preset's to resolve.
                std::error_code ignored;
                const bool is_placed = path.is_absolute() || fs::exists(path.parent_path(), ignored);
                const fs::path link = is_placed
                                          ? real_folder(path.parent_path()).lexically_proximate(real_folder(folder))
                                          : path.parent_path();
                value = (link / path.filename()).lexically_normal().generic_string();
            }
            write(object, *key.row, value);
        }
    }
    return document;
}

/// Writes what a chosen coat has put aside, so that the next coat can give it back in a later run.
void write_own_fur(const Material& material, const fs::path& folder, Json& document) {
    if (!material.chosen || !material.chosen->borrowed.any()) {
        document.erase(kBorrowedKey);
        document.erase(kOwnFurKey);
        return;
    }
    document[kBorrowedKey] = Json::array();
    for (const auto& [name, part] : kBorrowedPartNames) {
        if (material.chosen->borrowed.*part) {
            document[kBorrowedKey].push_back(name);
        }
    }
    const Material& own = material.chosen->own;
    document[kOwnFurKey] =
        preset_json(own, own.document ? *own.document : Json::object(), Keys::kPresentOrChanged, folder);
}

BorrowedParts read_borrowed(const Json& list, const std::string& place) {
    BorrowedParts borrowed;
    std::size_t known = 0;
    for (const auto& [name, part] : kBorrowedPartNames) {
        const std::size_t times = list.is_array() ? std::count(list.begin(), list.end(), Json(name)) : 0;
        borrowed.*part = times > 0;
        known += times;
    }
    if (!list.is_array() || known < list.size()) {
        fail(R"({}: {} must be a list of any of "colours", "mask" and "strands")", place, kBorrowedKey);
    }
    return borrowed;
}

/// All but what a chosen coat has put aside.
Material parse_sections(Json& document, std::vector<std::string> known, const std::string& place,
                        const ReadPicture& read_picture) {
    known.insert(known.end(), {"format", "version", "name", "description", "reference_height", "$schema"});
    for (const MaterialSection& section : material_sections()) {
        known.push_back(section.name);
    }
    Material material;
    if (document.is_object()) {
        document = checked_keys(document, known, place, material.warnings);
    }
    require_format(document, place, kFormat, kVersion);

    material.name = read_text(document, "name", place);
    material.description = read_text(document, "description", place);
    const ParameterInfo& height = reference_height_parameter();
    material.reference_height = std::get<float>(
        value_from_json(height, document.value(height.key, Json()), fmt::format("{}: {}", place, height.key)));
    for (const MaterialSection& section : material_sections()) {
        if (!document.value(section.name, Json()).is_null()) {
            read_section(document[section.name], section, place, read_picture, material);
        }
    }
    return material;
}

/// None if it is missing or damaged.
std::set<fs::path> pictures_named_by(const fs::path& preset) {
    std::set<fs::path> files;
    try {
        with_pictures_at(load_preset(preset),
                         [&](const fs::path& file, const Image&) { return *files.insert(file).first; });
    } catch (const Error&) {
        return {};
    }
    return files;
}

}  // namespace

Material parse_preset(Json document, const std::string& place, const ReadPicture& read_picture) {
    Material material = parse_sections(document, {kOwnFurKey, kBorrowedKey}, place, read_picture);
    if (Json own = document.value(kOwnFurKey, Json()); !own.is_null()) {
        const auto read_own_picture = [&](const std::string& key, const std::string& link) {
            return read_picture(fmt::format("{}.{}", kOwnFurKey, key), link);
        };
        ChosenCoat chosen{.own = parse_sections(own, {}, fmt::format("{}: {}", place, kOwnFurKey), read_own_picture),
                          .borrowed = read_borrowed(document.value(kBorrowedKey, Json()), place)};
        chosen.own.document = std::make_shared<const Json>(std::move(own));
        std::ranges::copy(chosen.own.warnings, std::back_inserter(material.warnings));
        material.chosen = std::make_shared<const ChosenCoat>(std::move(chosen));
    }
    material.document = std::make_shared<const Json>(std::move(document));
    return material;
}

Material load_preset(const fs::path& file, const LocateFile& locate) {
    const auto content_of = [&](const fs::path& path) { return locate ? locate(path) : path; };
    const auto read_picture = [&](const std::string& /*key*/, std::string link) {
        std::ranges::replace(link, '\\', '/');  // As typed on Windows.
        const fs::path picture = linked_path(file.parent_path(), link);
        return PresetPicture{picture, std::make_shared<const Image>(load_image(content_of(picture)))};
    };
    Material material = parse_preset(load_json(content_of(file)), file.string(), read_picture);
    material.file = file;
    material.name = material.name.empty() ? file.stem().string() : material.name;
    return material;
}

Material load_material(std::string_view name_or_path, const fs::path& folder, const LocateFile& locate) {
    const fs::path path = os::to_path(name_or_path);
    const bool is_typed_by_user = folder.empty() && !locate;
    const fs::path file = is_typed_by_user ? path : linked_path(folder, name_or_path);
    std::error_code ignored;
    if (path.has_extension() || path.has_parent_path() || fs::is_regular_file(file, ignored)) {
        return load_preset(file, locate);
    }
    const std::vector<std::string> names = bundled_presets();
    const std::string name = canonical_key(name_or_path, names);
    if (std::ranges::count(names, name) == 0) {
        fail(R"(there is no preset "{}"; the nearest is "{}", and `floof material list` shows them all)", name,
             nearest_word(name, names));
    }
    return load_preset(bundled_dir() / os::to_path(name + ".json"));
}

Json preset_document(const Material& material, const fs::path& folder) {
    const Json original = material.document ? *material.document : Json::object();
    Json document = preset_json(material, original, Keys::kPresentOrChanged, folder);
    write_own_fur(material, folder, document);
    return document;
}

void save_preset(const Material& material, const fs::path& file) {
    const fs::path folder = real_folder(file.parent_path());
    const std::set<fs::path> named = pictures_named_by(file);
    const Material placed = with_pictures_at(material, [&](const fs::path& source, const Image& picture) {
        std::error_code ignored;
        const bool stays = fs::exists(source, ignored) && (name_within(folder, source) || named.contains(source));
        return stays ? source : copy_picture_into(folder, source, picture);
    });
    save_json(preset_document(placed, folder), file);
}

Json with_canonical_keys(const Json& object, std::span<const std::string> known, const std::string& place) {
    constexpr std::size_t kMostKeys = 1000;
    if (object.size() > kMostKeys) {
        fail("{}: has more than {} keys, so it cannot be one of Floof's files", place, kMostKeys);
    }
    Json result = Json::object();
    for (const auto& [typed, value] : object.items()) {
        const std::string key = canonical_key(typed, known);
        if (result.contains(key)) {
            fail(R"({}: "{}" is given twice, in different spellings; remove one)", place, key);
        }
        result[key] = value;
    }
    return result;
}

std::string describe_resolved(const Material& material) {
    return format_json(preset_json(material, Json::object(), Keys::kAll, material.file.parent_path()));
}

std::vector<std::string> bundled_presets() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(bundled_dir(), ignored)) {
        if (entry.path().extension() == ".json") {
            names.push_back(os::to_utf8(entry.path().stem()));
        }
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace floof
