#pragma once

#include <filesystem>

namespace floof {

/// The folder that holds the bundled shaders/, materials/ and avatars/. It is the first there is of: FLOOF_DATA_DIR,
/// share/floof or ../share/floof from the program, that of the installed package that the program was built with, and
/// the checkout.
std::filesystem::path data_dir();

/// The script that downloads the face model. On Windows it is a program, with .exe after this name.
std::filesystem::path face_model_script();

/// Floof's own folders under the XDG base folders. They may not exist yet.
std::filesystem::path user_cache_dir();
std::filesystem::path user_config_dir();
std::filesystem::path user_data_dir();

}  // namespace floof
