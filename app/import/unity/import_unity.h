#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "import/draft/draft.h"
#include "import/import_job.h"
#include "import/model_files.h"

namespace floof {

/// What Unity's files add to a model, besides its looks.
struct UnityImport {
    /// The materials and textures that were used, and a record of what each is for. Saved beside the model, they stand
    /// in for the project.
    ModelFiles files;
    std::map<int, Material> fur;  ///< By the draft's surface, for those whose material is a fur material.
};

/// Gives an FBX file's draft the materials, the visible meshes and the shape weights that it has in Unity. They come
/// from the record beside `model`, or else from the project round it if the job allows. A material of the model's that
/// Unity replaces with several becomes several surfaces. What is missing or damaged becomes a warning.
UnityImport apply_unity_project(const std::filesystem::path& model, Draft& draft, ImportJob& job);

/// The GUID of each file in such a record, by its link.
std::map<std::string, std::string> unity_guids(const ModelFile& record);

/// Whether two of those records set a model up differently. A texture or shader that only one found is no difference.
bool unity_records_differ(const ModelFile& one, const ModelFile& other);

}  // namespace floof
