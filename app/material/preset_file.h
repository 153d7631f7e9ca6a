#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "material/material.h"

namespace floof {

/// Says where the content of a file is to be read from, for when that is not its own place.
using LocateFile = std::function<std::filesystem::path(const std::filesystem::path&)>;

/// Reads a preset and its mask. Unknown keys become `warnings`; anything else that is wrong is an Error.
Material load_preset(const std::filesystem::path& file, const LocateFile& locate = {});

struct PresetPicture {
    std::filesystem::path file;
    std::shared_ptr<const Image> image;
};

/// Given a key such as "shell.mask" and the path that the preset has for it.
using ReadPicture = std::function<PresetPicture(const std::string& key, const std::string& link)>;

/// Reads a preset that is not a file of its own. Errors and warnings start with `place`.
Material parse_preset(Json document, const std::string& place, const ReadPicture& read_picture);

/// Takes a bundled preset's name or a file's path. A relative path starts at `folder`.
Material load_material(std::string_view name_or_path, const std::filesystem::path& folder = {},
                       const LocateFile& locate = {});

/// The keys that the preset had and any others that were changed, with paths made relative to `folder`.
Json preset_document(const Material& material, const std::filesystem::path& folder);

/// Writes that document. Pictures from outside its folder are copied next to it, unless it named them there already.
/// On Error the old file is whole.
void save_preset(const Material& material, const std::filesystem::path& file);

/// The object with each of its `known` keys in the usual spelling. Throws Error if two spell one key.
Json with_canonical_keys(const Json& object, std::span<const std::string> known, const std::string& place);

/// The preset as JSON text, with every key that Floof knows and the value that it takes.
std::string describe_resolved(const Material& material);

/// The names of the bundled presets, sorted.
std::vector<std::string> bundled_presets();

}  // namespace floof
