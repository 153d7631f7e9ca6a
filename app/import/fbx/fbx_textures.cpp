#include "import/fbx/fbx_textures.h"

#include <algorithm>

#include "core/text.h"
#include "import/fbx/fbx_graph.h"
#include "import/linked_files.h"

namespace floof {
namespace {

/// Whether the name is that of a picture which is looked up by light or by normal, and not by UV.
bool is_shading_lookup(std::string_view link) {
    const std::string name = to_lower(link.substr(link.find_last_of("/\\") + 1));
    return name.starts_with("toon") || name.ends_with(".sph") || name.ends_with(".spa") ||
           name.find("ramp") != std::string::npos || name.find("matcap") != std::string::npos;
}

/// Lower is better.
int texture_rank(const FbxGraph& graph, const FbxRecord& texture, const std::filesystem::path& model,
                 RenamedPictures renamed) {
    const std::string_view relative = texture["RelativeFilename"].text(0);
    const std::string link(relative.empty() ? texture["FileName"].text(0) : relative);
    const bool is_embedded = std::ranges::any_of(
        graph.sources(texture, "Clip"), [](const FbxRecord* video) { return !(*video)["Content"].text(0).empty(); });
    const bool is_there = is_embedded || find_linked_file(model, link);
    if (renamed == RenamedPictures::kIgnored) {  // A saved folder holds only the picture that it wore.
        return (is_there ? 0 : 2) + (is_shading_lookup(link) ? 1 : 0);
    }
    return (is_shading_lookup(link) ? 2 : 0) + (is_there || find_picture_in_assets(model, link) ? 0 : 1);
}

}  // namespace

void choose_fbx_textures(FbxFile& fbx, const std::filesystem::path& model, RenamedPictures renamed) {
    const FbxGraph graph(fbx);
    std::map<std::pair<std::uint64_t, std::string_view>, std::vector<FbxRecord*>> by_property;
    for (FbxRecord& connection : fbx.connections()) {
        if (graph.object(connection.id(1)).name == "Texture" && graph.object(connection.id(2)).name == "Material") {
            by_property[{connection.id(2), connection.text(3)}].push_back(&connection);
        }
    }
    for (const auto& [property, rivals] : by_property) {
        if (rivals.size() > 1) {
            const FbxRecord chosen = **std::ranges::min_element(rivals, {}, [&](const FbxRecord* connection) {
                return texture_rank(graph, graph.object(connection->id(1)), model, renamed);
            });
            *rivals.back() = chosen;
        }
    }
}

}  // namespace floof
