#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "core/json_file.h"
#include "material/lighting.h"
#include "material/parameter.h"
#include "render/camera.h"
#include "runtime/redeems/redeem_queue.h"
#include "studio/open_document.h"

namespace floof {

/// The studio's choices that are single values. The members are described in preference_parameters().
struct Preferences {
    std::string avatar = "fox";
    std::string source = "camera";
    bool mirror = false;
    float smoothing = 0.5F;
    int width = 0;  ///< 0, here and in the next two, leaves the choice to Floof.
    int height = 0;
    int frames_per_second = 0;
    bool allow_fur_off = false;
    std::string backdrop = "slate";
    bool redeems = false;
    int redeem_port = kUsualRedeemPort;
    float redeem_cool_down = RedeemPace().cool_down;
    float redeem_wait = RedeemPace().longest_wait;
    std::string gpu;  ///< One of list_gpus(). Empty leaves the choice to Floof.

    bool operator==(const Preferences&) const = default;
};

ParameterTable<Preferences> preference_parameters();

/// What the studio remembers from one run to the next.
struct Settings {
    Preferences preferences;
    Lighting lighting;
    std::map<std::string, Assignments> assignments;  ///< By OpenDocument::source().
    std::map<std::string, Placement> placements;     ///< Likewise, for the avatars that have no folder to keep it in.
    std::map<std::string, Camera> cameras;  ///< What version 0.1 kept instead. It holds until there is a placement.
    std::map<std::string, std::string> sections;  ///< What each panel keeps for itself, as JSON text.
    std::shared_ptr<const Json> document;         ///< The file's content, so that a save keeps unknown keys.

    bool operator==(const Settings&) const = default;
};

/// The placement of the avatar `source`, which has just been read from its files.
Placement remembered_placement(const Settings& settings, const std::string& source, const Document& document);

std::filesystem::path settings_file();

/// A missing file gives the defaults. Unknown keys are added to `warnings`; anything else that is wrong is an Error.
Settings load_settings(const std::filesystem::path& file, std::vector<std::string>& warnings);
void save_settings(const Settings& settings, const std::filesystem::path& file);

}  // namespace floof
