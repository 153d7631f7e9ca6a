#pragma once

#include <filesystem>
#include <string_view>

#include "avatar/avatar.h"

namespace floof {

/// Assimp reads a prepared copy of the nodes, geometry and skins. What it would lose or hide comes from the file's
/// JSON: names, materials, morphs, weights past the fourth, and VRM's extensions. `links` gets the other files that it
/// names.
Avatar import_gltf(const std::filesystem::path& path, std::string_view content, std::vector<std::string>& links);

}  // namespace floof
