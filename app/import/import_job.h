#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "avatar/surface_groom.h"
#include "import/import_progress.h"
#include "import/renamed_picture.h"
#include "material/material.h"

namespace floof {

/// An import's progress callback, and what the import finds besides the avatar.
struct ImportJob {
    ImportProgress progress;

    std::vector<std::string> links;  ///< The other files that the model names.
    std::vector<StandIn> stand_ins;  ///< For some of those that are missing.

    /// These are empty unless Floof exported the model.
    std::vector<Material> materials;
    Grooms grooms;
    std::shared_ptr<const Json> settings;  ///< Keys of avatar.json.
    bool keeps_facing = false;             ///< An export faces as the avatar did that it was made from.

    /// An avatar folder turns this off, so that its look does not depend on where it lies.
    bool searches_surroundings = true;
    std::filesystem::path prefab;                      ///< The Unity prefab or scene that was followed, if any.
    std::vector<std::filesystem::path> other_prefabs;  ///< Those that would give the model another look.
    std::map<std::size_t, Material> unity_fur;         ///< By surface, for those that have a fur material in Unity.

    void report(float done, std::string_view step) const {
        if (progress) {
            progress(done, step);
        }
    }
};

}  // namespace floof
