#pragma once

#include <filesystem>

namespace floof {

/// The folder that holds the bundled shaders/, materials/ and avatars/. FLOOF_DATA_DIR overrides it.
std::filesystem::path data_dir();

/// Floof's own folders under the XDG base folders. They may not exist yet.
std::filesystem::path user_cache_dir();
std::filesystem::path user_config_dir();
std::filesystem::path user_data_dir();

}  // namespace floof
