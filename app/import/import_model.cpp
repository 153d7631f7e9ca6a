#include "import/import_model.h"

#include <new>

#include "avatar/unused_images.h"
#include "core/error.h"
#include "core/file_names.h"
#include "core/files.h"
#include "core/input_limits.h"
#include "core/out_of_memory.h"
#include "core/text.h"
#include "import/draft/assemble.h"
#include "import/draft/guess_rig.h"
#include "import/drawing/import_drawing.h"
#include "import/gltf/import_gltf.h"
#include "import/import_job.h"
#include "import/isolate.h"
#include "import/model_files.h"
#include "import/read_draft.h"
#include "import/unity/import_unity.h"
#include "import/unity/unity_setup.h"
#include "os/utf8.h"

namespace floof {
namespace {

bool is_web_page(std::string_view content) {
    const std::string start = to_lower(trim(content.substr(0, 256)));
    return start.starts_with("<!doctype html") || start.starts_with("<html");
}

/// Names the things that people often download by mistake for a model.
void refuse_wrong_downloads(const std::string& file, std::string_view content) {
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
        fail(
            "{}: is a zip archive, not a model; give it a name that ends in .zip, or unpack it and open the model "
            "inside",
            file);
    }
}

Avatar read_model(const std::filesystem::path& path, std::string_view content, ImportJob& job,
                  ModelFiles& unity_files) {
    refuse_wrong_downloads(path.string(), content);
    job.report(0.05F, "Reading the model");
    const std::string extension = lower_extension(path);
    if (is_gltf(path, content)) {
        return import_gltf(path, content, job);
    }
    if (extension != ".fbx" && extension != ".obj") {
        fail("{}: is not a kind of model that Floof reads; export it as glTF, GLB, VRM, FBX or OBJ", path.string());
    }
    const RenamedPictures renamed = job.searches_surroundings ? RenamedPictures::kSought : RenamedPictures::kIgnored;
    Draft draft = read_draft_in_isolation(path, content, renamed, [&] { job.report(0.05F, "Reading the model"); });
    UnityImport unity = extension == ".fbx" ? apply_unity_project(path, draft, job) : UnityImport();
    job.links = draft.links;
    job.stand_ins = draft.stand_ins;
    std::vector<int> surface_of;
    Avatar avatar =
        assemble(std::move(draft), path.string(), [&] { job.report(0.7F, "Preparing the mesh"); }, &surface_of);
    for (auto& [surface, fur] : unity.fur) {
        if (surface_of[surface] >= 0) {
            job.unity_fur[surface_of[surface]] = std::move(fur);
        }
    }
    if (!unity.files.empty()) {
        drop_unused_images(avatar);
    }
    unity_files = std::move(unity.files);
    return avatar;
}

/// A saved folder keeps its look, so its rig is corrected only if it was saved so. A file beside the model says that.
void find_rig(const std::filesystem::path& model, const ImportJob& job, Avatar& avatar, ModelFiles* files) {
    const ModelFile note = file_beside(model, kRigNoteSuffix);
    if (std::error_code ignored; !job.searches_surroundings && !std::filesystem::exists(note.path, ignored)) {
        guess_rig(avatar);
    } else if (guess_and_correct_rig(avatar, !job.keeps_facing) && files != nullptr) {
        files->push_back({.path = note.path,
                          .link = note.link,
                          .bytes = std::make_shared<const std::string>(
                              "While this file is here, Floof corrects the model's bone names and facing.\n"),
                          .is_added = true});
    }
}

}  // namespace

Avatar import_model(const std::filesystem::path& path, ModelFiles* files) {
    ImportJob job;
    return import_model(path, files, job);
}

Avatar import_model(const std::filesystem::path& path, ModelFiles* files, ImportJob& job) {
    try {
        if (is_picture_file(path)) {
            return import_drawing(path, files);
        }
        if (lower_extension(path) == ".prefab") {
            job.prefab = path;
            Avatar avatar = import_model(model_of_prefab(path), files, job);
            avatar.name = path.stem().string();
            return avatar;
        }
        std::string content = read_file(path, limits::kModelBytes);
        ModelFiles unity_files;
        Avatar avatar = read_model(path, content, job, unity_files);
        if (files != nullptr) {
            *files = collect_model_files(path, std::move(content), job.links, job.stand_ins);
            files->insert(files->end(), unity_files.begin(), unity_files.end());
        }
        avatar.name = path.stem().string();
        find_rig(path, job, avatar, files);
        job.report(0.95F, "Reading the fur");
        return avatar;
    } catch (const std::bad_alloc&) {
        renew_memory_reserve();
        fail("{}: needs more memory than there is; simplify the model or scale down its textures", path.string());
    }
}

}  // namespace floof
