#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "material/material.h"

namespace floof {

struct PictureFile {
    std::string name;
    std::string bytes;
};

/// The file that a picture was read from; or a PNG of it, if that file has since gone or changed.
PictureFile picture_file(const std::filesystem::path& source, const Image& picture);

/// Given a picture and its path, says where it is to be.
using PlacePicture = std::function<std::filesystem::path(const std::filesystem::path&, const Image&)>;

/// The material with its mask and maps named by new paths. Nothing is read or written.
Material with_pictures_at(Material material, const PlacePicture& place);

/// Copies a picture into a folder, under a name that replaces nothing, unless it is there already. Returns its path.
std::filesystem::path copy_picture_into(const std::filesystem::path& folder, const std::filesystem::path& source,
                                        const Image& picture);

}  // namespace floof
