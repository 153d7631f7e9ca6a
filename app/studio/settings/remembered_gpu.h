#pragma once

#include <filesystem>
#include <string>

namespace floof {

/// Chooses the graphics card that the settings name, unless one is chosen already. Returns why it could not, or
/// nothing.
std::string choose_remembered_gpu(const std::filesystem::path& settings);

}  // namespace floof
