#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "material/material.h"

namespace floof {

struct ImportedFurMesh {
    Material material;
    std::vector<std::string> not_carried_over;  ///< One sentence for each tag that was left out.
};

/// Reads the tags of a Crystal Space fur mesh, alone or within a world file, as a `strands` section.
/// `file` is where the text came from: it starts each Error, and maps are looked for beside it.
ImportedFurMesh import_fur_mesh(std::string_view xml, const std::filesystem::path& file);

}  // namespace floof
