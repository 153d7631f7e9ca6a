#include "studio/settings/settings.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/input_limits.h"
#include "core/json_cursor.h"
#include "core/paths.h"
#include "folder/avatar_source.h"
#include "os/utf8.h"
#include "runtime/placed_camera.h"
#include "studio/files/preset_library.h"

namespace floof {
namespace {

constexpr std::string_view kSettingsFormat = "floof.settings";
constexpr int kSettingsVersion = 1;

template <typename Type>
Parameter<Preferences> preference(std::string_view key, Type Preferences::* member, ParameterInfo info) {
    info.key = key;
    info.omitted = Preferences{}.*member;
    return {std::move(info), member};
}

/// The object under `key`; an empty one if there is none.
Json section(const Json& parent, const std::string& key, const std::string& place) {
    const Json value = parent.value(key, Json());
    if (!value.is_null() && !value.is_object()) {
        fail("{}{} must be an object, in braces", place, key);
    }
    return value.is_null() ? Json::object() : value;
}

void warn_of_unknown(const Json& object, std::span<const std::string> known, const std::string& place,
                     std::vector<std::string>& warnings) {
    for (const auto& [key, value] : object.items()) {
        if (std::ranges::count(known, key) == 0) {
            warnings.push_back(unknown_key_warning(place, key, known));
        }
    }
}

template <typename Owner>
Owner read_table(ParameterTable<Owner> table, const Json& document, const std::string& key, const std::string& file,
                 std::vector<std::string>& warnings) {
    const Json object = section(document, key, file + ": ");
    const std::string place = fmt::format("{}: {}", file, key);
    warn_of_unknown(object, parameter_keys(table), place, warnings);
    Owner owner;
    for (const Parameter<Owner>& row : table) {
        row.set(owner, value_from_json(row, object.value(row.key, Json()), fmt::format("{}.{}", place, row.key)));
    }
    return owner;
}

/// Values that were never changed are left out, so that they follow a later Floof's defaults.
template <typename Owner>
void write_table(ParameterTable<Owner> table, const Owner& owner, Json& object) {
    object = object.is_object() ? object : Json::object();
    for (const Parameter<Owner>& row : table) {
        if (row.get(owner) != row.omitted || object.contains(row.key)) {
            object[std::string(row.key)] = value_to_json(row.get(owner));
        }
    }
}

Assignments read_assignments(const Json& surfaces, const std::string& place) {
    Assignments assignments;
    for (const auto& [surface, preset] : surfaces.items()) {
        if (!preset.is_string() && !preset.is_null()) {
            fail("{}surfaces.{} must be a preset's name or file, or null for no fur", place, surface);
        }
        assignments[surface] = preset.is_null() ? "" : preset.get<std::string>();
    }
    return assignments;
}

Camera read_camera(const JsonCursor& stored) {
    Camera camera;
    camera.eye = stored["eye"].vector(camera.eye);
    camera.target = stored["target"].vector(camera.target);
    camera.fov_degrees = stored["fov"].number(camera.fov_degrees);
    if (camera.eye == camera.target || camera.fov_degrees <= 0 || camera.fov_degrees >= 180) {
        stored.reject("needs an eye apart from its target, and a fov between 0 and 180");
    }
    return camera;
}

void write_camera(const Camera& camera, Json& object) {
    object["eye"] = {camera.eye.x, camera.eye.y, camera.eye.z};
    object["target"] = {camera.target.x, camera.target.y, camera.target.z};
    object["fov"] = camera.fov_degrees;
}

void read_avatars(const Json& document, const std::string& file, Settings& settings) {
    const Json avatars = section(document, "avatars", file + ": ");
    for (const auto& [avatar, ignored] : avatars.items()) {
        const std::string place = fmt::format("{}: avatars.{}.", file, avatar);
        const Json surfaces = section(section(avatars, avatar, file + ": avatars."), "surfaces", place);
        settings.assignments[avatar] = read_assignments(surfaces, place);
        const JsonCursor stored = JsonCursor(document, file, "correct or remove it")["avatars"][avatar];
        if (stored["camera"]) {
            settings.cameras[avatar] = read_camera(stored["camera"]);
        }
        if (stored[kPlacementKey]) {
            settings.placements[avatar] = read_placement(stored[kPlacementKey]);
        }
    }
}

}  // namespace

ParameterTable<Preferences> preference_parameters() {
    static const std::vector<Parameter<Preferences>> table = {
        preference("avatar", &Preferences::avatar, {.kind = ValueKind::kFile}),
        preference("source", &Preferences::source, {.kind = ValueKind::kFile}),
        preference(
            "mirror", &Preferences::mirror,
            {.kind = ValueKind::kSwitch, .label = "Mirror", .help = "The avatar moves as your reflection would."}),
        preference("smoothing", &Preferences::smoothing,
                   {.label = "Smoothing", .help = "Higher is calmer, and lags a little more."}),
        preference("width", &Preferences::width, {.kind = ValueKind::kWhole, .max = limits::kOutputWidth}),
        preference("height", &Preferences::height, {.kind = ValueKind::kWhole, .max = limits::kOutputHeight}),
        preference("fps", &Preferences::frames_per_second, {.kind = ValueKind::kWhole, .max = 240}),
        preference("allow_fur_off", &Preferences::allow_fur_off,
                   {.kind = ValueKind::kSwitch,
                    .label = "Allow fur off",
                    .help = "As a last resort, draws the skin alone to hold the frame rate."}),
        preference("gpu", &Preferences::gpu, {.kind = ValueKind::kFile}),
        preference("backdrop", &Preferences::backdrop,
                   {.kind = ValueKind::kChoice,
                    .label = "Backdrop",
                    .help = "Shows behind the avatar in this window only. The broadcast stays transparent.",
                    .choices = {"slate", "checks", "white", "black", "green"}}),
        preference("redeems", &Preferences::redeems,
                   {.kind = ValueKind::kSwitch,
                    .label = "Take redeems",
                    .help = "Lets programs on this computer that have your token play cues. Web pages cannot."}),
        preference("redeem_port", &Preferences::redeem_port, {.kind = ValueKind::kWhole, .min = 1024, .max = 65535}),
        preference("redeem_cool_down", &Preferences::redeem_cool_down,
                   {.label = "Cool-down",
                    .unit = "s",
                    .help = "The rest after a redeem, before the next of its kind plays.",
                    .max = 120}),
        preference("redeem_wait", &Preferences::redeem_wait,
                   {.label = "Longest wait",
                    .unit = "s",
                    .help = "A redeem that would wait longer is refused, so that your bot can give the points back.",
                    .max = 600}),
    };
    return table;
}

Placement remembered_placement(const Settings& settings, const std::string& source, const Document& document) {
    if (document.source->document->contains(kPlacementKey) && !is_bundled(document.source->file)) {
        return document.placement;
    }
    return settings.placements.contains(source) ? settings.placements.at(source)
           : settings.cameras.contains(source)  ? placement_of(settings.cameras.at(source))
                                                : document.placement;
}

std::filesystem::path settings_file() {
    return user_config_dir() / "settings.json";
}

Settings load_settings(const std::filesystem::path& file, std::vector<std::string>& warnings) {
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
        return {};
    }
    static const std::vector<std::string> known = {"format", "version", "studio", "light", "avatars", "panels"};
    const auto document = std::make_shared<const Json>(load_json(file));
    require_format(*document, file.string(), kSettingsFormat, kSettingsVersion);
    warn_of_unknown(*document, known, os::to_utf8(file), warnings);
    Settings settings{
        .preferences = read_table(preference_parameters(), *document, "studio", os::to_utf8(file), warnings),
        .lighting = read_table(lighting_parameters(), *document, "light", os::to_utf8(file), warnings),
        .document = document};
    read_avatars(*document, os::to_utf8(file), settings);
    const Json panels = section(*document, "panels", file.string() + ": ");
    for (const auto& [name, value] : panels.items()) {
        settings.sections[name] = format_json(value);
    }
    return settings;
}

void save_settings(const Settings& settings, const std::filesystem::path& file) {
    Json document = settings.document ? *settings.document : Json::object();
    document["format"] = kSettingsFormat;
    document["version"] = kSettingsVersion;
    write_table(preference_parameters(), settings.preferences, document["studio"]);
    write_table(lighting_parameters(), settings.lighting, document["light"]);
    for (const auto& [avatar, assignments] : settings.assignments) {
        if (document.contains("avatars") && document["avatars"].contains(avatar)) {
            document["avatars"][avatar]["surfaces"] = Json::object();
        }
        for (const auto& [surface, preset] : assignments) {
            document["avatars"][avatar]["surfaces"][surface] = preset.empty() ? Json() : Json(preset);
        }
    }
    for (const auto& [avatar, camera] : settings.cameras) {
        write_camera(camera, document["avatars"][avatar]["camera"]);
    }
    for (const auto& [avatar, placement] : settings.placements) {
        write_placement(placement, document["avatars"][avatar][kPlacementKey]);
    }
    for (const auto& [name, text] : settings.sections) {
        document["panels"][name] = parse_json(text, name);
    }
    save_json(document, file);
}

}  // namespace floof
