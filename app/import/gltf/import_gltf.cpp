#include "import/gltf/import_gltf.h"

#include "import/draft/assemble.h"
#include "import/gltf/floof_extras.h"
#include "import/gltf/gltf_materials.h"
#include "import/gltf/gltf_meshes.h"
#include "import/gltf/vrm.h"
#include "import/gltf/vrm_constraints.h"
#include "import/isolate.h"

namespace floof {
namespace {

std::vector<std::string> linked_uris(const GltfFile& file) {
    std::vector<std::string> links;
    for (const char* list : {"buffers", "images"}) {
        for (const JsonCursor& entry : file[list].elements()) {
            if (const std::string uri = entry["uri"].text(); !uri.empty() && !is_data_uri(uri)) {
                links.push_back(uri_to_link(file.path(), uri));
            }
        }
    }
    return links;
}

}  // namespace

Avatar import_gltf(const std::filesystem::path& path, std::string_view content, ImportJob& job) {
    GltfFile file(path, content);
    const NodeTree tree(file);
    const bool is_own = is_exported_by_floof(file);
    Draft draft{.keeps_order = is_own};  // The hair pattern is laid out in the order of the triangles.
    draft.avatar.skeleton.nodes = tree.nodes;
    const auto still_reading = [&] { job.report(0.05F, "Reading the model"); };
    ReadBudget budget(path.string(), still_reading, {});
    draft.parts = uses_draco(file)
                      ? read_draft_in_isolation(path, content, RenamedPictures::kIgnored, still_reading).parts
                      : read_gltf_meshes(file, tree, budget);
    read_gltf_materials(file, draft.avatar, job.searches_surroundings ? &job.stand_ins : nullptr,
                        [&](float done, std::string_view step) { job.report(0.35F + 0.35F * done, step); });

    const std::vector<VertexGrooms> grooms = join_part_grooms(draft);
    const BoundMorphs morphs(file, tree);
    morphs.mark(draft.parts);
    std::vector<int> surface_of;
    Avatar avatar =
        assemble(std::move(draft), path.string(), [&] { job.report(0.7F, "Preparing the mesh"); }, &surface_of);
    BoundMorphs::unmark(avatar.mesh);
    const ExtensionContext gltf{file, tree.node_of, surface_of, avatar};
    read_vrm(gltf, morphs);
    read_node_constraints(gltf);
    gltf.or_warn([&] { read_licence(gltf); });
    if (is_own) {
        job.keeps_facing = true;
        read_floof_extras(gltf, grooms, job);
    }
    job.links = linked_uris(file);
    return avatar;
}

Draft read_gltf_parts(const std::filesystem::path& path, std::string_view content) {
    GltfFile file(path, content);
    ReadBudget budget(path.string(), nullptr, {});
    return {.parts = read_gltf_meshes(file, NodeTree(file), budget)};
}

}  // namespace floof
