#include "import/load_avatar.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "avatar/bare_names.h"
#include "core/error.h"
#include "core/paths.h"
#include "core/text.h"
#include "import/avatar_file.h"
#include "import/folder/journal.h"
#include "import/import_model.h"
#include "material/preset_file.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

LoadedAvatar load_bare_model(const fs::path& path) {
    const auto source = std::make_shared<AvatarSource>();
    source->document = std::make_shared<const Json>(Json::object());
    LoadedAvatar loaded{.avatar = import_model(path, &source->model), .source = source};
    const Material coat =
        load_preset(data_dir() / "materials" / (loaded.avatar.drawing ? "sprite.json" : "default.json"));
    const bool has_others = !std::ranges::all_of(loaded.avatar.surfaces, is_named_as_bare, &Surface::name);
    for (const Surface& surface : loaded.avatar.surfaces) {
        loaded.materials.push_back(has_others && is_named_as_bare(surface.name) ? Material{} : coat);
    }
    return loaded;
}

}  // namespace

LoadedAvatar load_avatar(std::string_view spec) {
    const fs::path path(spec);
    std::error_code ignored;
    if (fs::exists(path / kAvatarFileName, ignored)) {
        return load_avatar_file(path / kAvatarFileName);
    }
    const std::vector<std::string> bundled = bundled_avatars();
    if (std::ranges::count(bundled, to_lower(spec)) > 0 && !fs::is_regular_file(path, ignored)) {
        return load_avatar_file(data_dir() / "avatars" / to_lower(spec) / kAvatarFileName);
    }
    if (fs::is_directory(path, ignored)) {
        fail("{}: this folder has no {}; give the path of the model file itself", spec, kAvatarFileName);
    }
    if (!path.has_extension() && !path.has_parent_path() && !fs::exists(path, ignored)) {
        fail("{}: no such file, folder or bundled avatar; the bundled ones are: {}", spec, join(bundled));
    }
    return lower_extension(path) == ".json" ? load_avatar_file(path) : load_bare_model(path);
}

std::vector<std::string> bundled_avatars() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(data_dir() / "avatars", ignored)) {
        if (fs::exists(entry.path() / kAvatarFileName, ignored)) {
            names.push_back(entry.path().filename().string());
        }
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace floof
