#include "import/fbx/read_fbx.h"

#include "avatar/topology.h"
#include "import/assimp/assimp_reader.h"
#include "import/draft/optimise_mesh.h"
#include "import/fbx/fbx_shapes.h"
#include "import/fbx/fbx_textures.h"

namespace floof {

Draft read_fbx(const std::filesystem::path& path, std::string_view content, RenamedPictures renamed) {
    const std::string file = path.string();
    ReadBudget budget(file, nullptr, {});
    FbxFile fbx(file, content);
    std::erase_if(fbx.objects(), [](const FbxRecord& object) { return object.name.starts_with("Animation"); });
    // Maya ties a constraint's property to an object in this way, and Assimp refuses the whole file for it.
    std::erase_if(fbx.connections(), [](const FbxRecord& connection) { return connection.text(0) == "PO"; });
    choose_fbx_textures(fbx, path, renamed);
    FbxShapes shapes(fbx, budget);

    Draft draft = read_with_assimp(path, fbx.bytes(), "fbx", renamed);
    restore_bind_pose(draft);
    // Assimp gives each corner a vertex of its own, which would multiply the morphs by about six.
    for (Part& part : draft.parts) {
        if (!part.mesh.indices.empty()) {
            share_vertices(part.mesh);
        }
        gather_vertices(part.mesh, compact_indices(part.mesh.indices));
    }
    shapes.add_morphs(draft, file);
    return draft;
}

}  // namespace floof
