#include "import/read_draft.h"

#include "core/files.h"
#include "import/assimp/assimp_reader.h"
#include "import/fbx/read_fbx.h"
#include "import/gltf/import_gltf.h"

namespace floof {
namespace {

/// Counted first, since Assimp is slow to read a file that is past the limit.
std::size_t obj_triangles(std::string_view content) {
    const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; };
    std::size_t triangles = 0;
    for (std::size_t at = 0; (at = content.find("\nf ", at)) != std::string_view::npos;) {
        int corners = 0;
        for (at += 3; at < content.size() && content[at] != '\n' && content[at] != '#'; ++at) {
            triangles += is_blank(content[at - 1]) && !is_blank(content[at]) && ++corners > 2 ? 1 : 0;
        }
    }
    return triangles;
}

Draft read_obj(const std::filesystem::path& path, std::string_view content, RenamedPictures renamed) {
    require_triangle_limit(path.string(), obj_triangles(content));
    return read_with_assimp(path, std::string(content) + '\n', "obj", renamed);
}

}  // namespace

bool is_gltf(const std::filesystem::path& path, std::string_view content) {
    const std::string extension = lower_extension(path);
    return content.starts_with("glTF") || extension == ".gltf" || extension == ".glb" || extension == ".vrm";
}

Draft read_draft(const std::filesystem::path& path, std::string_view content, RenamedPictures renamed) {
    if (is_gltf(path, content)) {
        return read_gltf_parts(path, content);
    }
    return lower_extension(path) == ".fbx" ? read_fbx(path, content, renamed) : read_obj(path, content, renamed);
}

}  // namespace floof
