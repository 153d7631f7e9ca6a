#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/renamed_picture.h"

namespace floof {

struct OwnColours;

/// The links of the two files that Floof writes beside a model are its file name and one of these.
inline constexpr std::string_view kRigNoteSuffix = ".rig.txt";
inline constexpr std::string_view kUnityRecordSuffix = ".unity.json";

/// A file as it was when it was read, so that a save needs nothing that may since have moved or changed.
struct ModelFile {
    std::filesystem::path path;  ///< Absolute.
    std::string link;            ///< How the model names it; empty for the model itself.
    std::shared_ptr<const std::string> bytes;
    std::string surface;                         ///< Empty unless it is a picture that the user gave to this surface.
    std::shared_ptr<const OwnColours> replaced;  ///< What such a picture stands in place of.
    bool is_added = false;  ///< The import supplied it, and `link` does not lead to it until it is saved.
};

/// The model, then the buffers, textures and material libraries that it links to, then the pictures that it was given.
using ModelFiles = std::vector<ModelFile>;

/// Such a file of Floof's beside a model, with no bytes yet. It may not exist.
ModelFile file_beside(const std::filesystem::path& model, std::string_view suffix);

/// Those before the pictures that it was given.
std::span<const ModelFile> own_files(const ModelFiles& files);

/// Whether two models' own files have the same contents.
bool same_own_files(const ModelFiles& a, const ModelFiles& b);

/// The model and those of its `links` that can be found and read, each once. A stand-in takes the name of its link, so
/// that a saved copy needs no search.
ModelFiles collect_model_files(const std::filesystem::path& model, std::string content,
                               std::span<const std::string> links, std::span<const StandIn> stand_ins);

}  // namespace floof
