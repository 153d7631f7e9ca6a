#include "import/import_model.h"

#include <new>

#include "core/error.h"
#include "core/files.h"
#include "core/input_limits.h"
#include "core/text.h"
#include "import/assemble.h"
#include "import/assimp_reader.h"
#include "import/bind_pose.h"
#include "import/drawing/import_drawing.h"
#include "import/fbx_prepare.h"
#include "import/gltf/import_gltf.h"
#include "import/guess_rig.h"
#include "import/isolate.h"
#include "import/model_files.h"

namespace floof {
namespace {

bool is_web_page(std::string_view content) {
    const std::string start = to_lower(trim(content.substr(0, 256)));
    return start.starts_with("<!doctype html") || start.starts_with("<html");
}

/// Says what a file is when it is a usual thing to download in place of a model.
void refuse_impostors(const std::string& file, std::string_view content) {
    if (content.empty()) {
        fail("{}: is empty; export or download it again", file);
    }
    if (is_web_page(content)) {
        fail("{}: is a web page, not a model; sign in to the site and download the file itself", file);
    }
    if (content.starts_with("version https://git-lfs")) {
        fail("{}: is a Git LFS pointer, not a model; run `git lfs pull`, or download the file itself", file);
    }
    if (content.starts_with("PK\x03\x04")) {
        fail("{}: is a zip archive, not a model; unpack it and open the model inside", file);
    }
}

Draft read_fbx(const std::filesystem::path& path, std::string_view content) {
    Draft draft = read_with_assimp(path, prepare_fbx(path.string(), content), "fbx");
    restore_bind_pose(draft);
    return draft;
}

Draft read_obj(const std::filesystem::path& path, std::string_view content) {
    std::size_t faces = 0;  // Counted first, since Assimp is slow to read a file that is past the limit.
    for (std::size_t at = 0; (at = content.find("\nf ", at + 1)) != std::string_view::npos;) {
        require_triangle_limit(path.string(), ++faces);
    }
    return read_with_assimp(path, std::string(content) + '\n', "obj");
}

Avatar read_model(const std::filesystem::path& path, std::string_view content, std::vector<std::string>& links) {
    refuse_impostors(path.string(), content);
    const std::string extension = lower_extension(path);
    if (content.starts_with("glTF") || extension == ".gltf" || extension == ".glb" || extension == ".vrm") {
        return import_gltf(path, content, links);
    }
    if (extension != ".fbx" && extension != ".obj") {
        fail("{}: is not a kind of model that Floof reads; export it as glTF, GLB, VRM, FBX or OBJ", path.string());
    }
    const auto read = [&] { return extension == ".fbx" ? read_fbx(path, content) : read_obj(path, content); };
    Draft draft = read_in_isolation(path.string(), read);
    links = draft.links;
    return assemble(std::move(draft), path.string());
}

}  // namespace

Avatar import_model(const std::filesystem::path& path, ModelFiles* files) {
    try {
        if (is_picture_file(path)) {
            return import_drawing(path, files);
        }
        std::string content = read_file(path, limits::kModelBytes);
        std::vector<std::string> links;
        Avatar avatar = read_model(path, content, links);
        if (files != nullptr) {
            *files = collect_model_files(path, std::move(content), links);
        }
        avatar.name = path.stem().string();
        guess_rig(avatar);
        return avatar;
    } catch (const std::bad_alloc&) {
        fail("{}: needs more memory than there is; simplify the model or scale down its textures", path.string());
    }
}

}  // namespace floof
