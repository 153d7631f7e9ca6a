#include "import/assimp/assimp_reader.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <cmath>
#include <map>
#include <span>

#include "core/error.h"
#include "import/assimp/assimp_materials.h"
#include "import/assimp/assimp_meshes.h"
#include "import/draft/draft.h"
#include "import/linked_files.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

/// Lets Assimp find an OBJ's material library as textures are found, and notes when it cannot.
class LinkedFiles : public Assimp::DefaultIOSystem {
public:
    explicit LinkedFiles(fs::path model) : model_(std::move(model)) {}

    bool Exists(const char* name) const override { return find_linked_file(model_, name).has_value(); }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::string link = Exists(name) ? name : model_.stem().string() + ".mtl";
        const auto path = find_linked_file(model_, link);
        links.push_back(link);
        if (!path) {
            missing = missing.empty() ? name : missing;
        }
        return path ? DefaultIOSystem::Open(os::to_utf8(*path).c_str(), "rb") : nullptr;
    }

    std::vector<std::string> links;
    std::string missing;  ///< The first name; Assimp goes on to try others.

private:
    fs::path model_;
};

/// From an FBX file's own axes and unit to Y up, +Z forward and metres. Other formats state neither.
Transform upright_transform(const aiMetadata* settings) {
    glm::mat3 axes(0);
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int axis = 0;
        int sign = 1;
        if (settings != nullptr && settings->Get(name, axis) && settings->Get(name + "Sign", sign) && axis >= 0 &&
            axis < 3) {
            axes[axis][row] = sign < 0 ? -1 : 1;
        }
        ++row;
    }
    Transform transform = glm::determinant(axes) == 0 ? Transform{} : decompose(glm::mat4(axes));
    float centimetres = 0;
    if (settings != nullptr && settings->Get("UnitScaleFactor", centimetres) && std::isnormal(centimetres)) {
        transform.scale *= std::abs(centimetres) / 100;
    }
    return transform;
}

/// Fills the skeleton, parents first, and returns Assimp's node for each of its nodes but the new root.
std::vector<const aiNode*> read_nodes(const aiScene& scene, Skeleton& skeleton) {
    skeleton.nodes.push_back({.name = "", .rest = upright_transform(scene.mMetaData)});
    std::vector<const aiNode*> sources;
    std::vector<std::pair<const aiNode*, int>> stack = {{scene.mRootNode, 0}};
    while (!stack.empty()) {
        const auto [node, parent] = stack.back();
        stack.pop_back();
        sources.push_back(node);
        skeleton.nodes.push_back({node->mName.C_Str(), parent, decompose(to_glm(node->mTransformation))});
        for (unsigned child = node->mNumChildren; child-- > 0;) {
            stack.emplace_back(node->mChildren[child], sources.size());
        }
    }
    skeleton.nodes[1].name.clear();  // Assimp's own root, named after its in-memory file.
    return sources;
}

Draft read_scene(const aiScene& scene, const fs::path& path) {
    Draft draft;
    const std::vector<const aiNode*> nodes = read_nodes(scene, draft.avatar.skeleton);
    NodesByName nodes_by_name;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        // A bone may share its name with a mesh; the bone is the one that draws nothing.
        const auto [entry, is_new] = nodes_by_name.try_emplace(nodes[at]->mName.C_Str(), at + 1);
        entry->second = !is_new && nodes[entry->second - 1]->mNumMeshes > 0 ? at + 1 : entry->second;
    }
    std::size_t triangles = 0;
    for (const aiNode* node : nodes) {
        for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
            require_triangle_limit(path.string(), triangles += scene.mMeshes[mesh]->mNumFaces);
        }
    }
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        for (const unsigned mesh : std::span(nodes[at]->mMeshes, nodes[at]->mNumMeshes)) {
            draft.parts.push_back(read_assimp_mesh(*scene.mMeshes[mesh], static_cast<int>(at) + 1, nodes_by_name));
        }
    }
    return draft;
}

}  // namespace

Draft read_with_assimp(const fs::path& path, std::string_view content, const char* format, RenamedPictures renamed) {
    Assimp::Importer importer;
    auto* files = new LinkedFiles(path);
    importer.SetIOHandler(files);  // Takes ownership.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    // No other step: JoinIdenticalVertices and SortByPType lose morphs.
    const aiScene* scene = importer.ReadFileFromMemory(content.data(), content.size(), aiProcess_Triangulate, format);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        const std::string cause = importer.GetErrorString();
        fail("{}: is damaged, or is not what its name says ({}); export or download it again", path.string(),
             cause.find("$$$") == std::string::npos ? cause.substr(0, 200) : "its format is not recognised");
    }
    Draft draft = read_scene(*scene, path);
    read_assimp_materials(*scene, path, renamed, draft);
    draft.links.insert(draft.links.end(), files->links.begin(), files->links.end());
    if (!files->missing.empty()) {
        draft.avatar.warnings.push_back(
            fmt::format(R"({}: material library "{}" is missing; put it next to the model to get its colours)",
                        path.string(), files->missing));
    }
    return draft;
}

}  // namespace floof
