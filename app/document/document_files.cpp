#include "document/document_files.h"

#include <nlohmann/json.hpp>

#include "avatar/character.h"
#include "avatar/drawing.h"
#include "folder/avatar_source.h"
#include "import/archive/archive_cache.h"
#include "material/preset_pictures.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

/// Any text in an avatar.json may name a file beside it, such as the groom.
void add_named_files(const Json& value, const AvatarSource& source, std::vector<fs::path>& files) {
    if (value.is_string()) {
        if (const auto name = value.get<std::string>(); os::to_path(name).has_extension() && source.can_locate(name)) {
            files.push_back(source.locate(name));
        }
    } else if (value.is_structured()) {
        for (const auto& [key, child] : value.items()) {
            if (key != "preset" && key != "model") {
                add_named_files(child, source, files);
            }
        }
    }
}

void add_preset_files(const Material& material, DocumentFiles& files) {
    files.presets.push_back(material.file);
    with_pictures_at(material, [&](const fs::path& file, const Image&) { return files.pictures.emplace_back(file); });
}

}  // namespace

std::vector<fs::path> DocumentFiles::all() const {
    std::vector<fs::path> files = avatar;
    files.insert(files.end(), presets.begin(), presets.end());
    files.insert(files.end(), pictures.begin(), pictures.end());
    return files;
}

DocumentFiles document_files(const Document& document) {
    DocumentFiles files;
    if (document.source) {
        for (const ModelFile& file : document.source->model) {
            files.avatar.push_back(file.path);
        }
        files.avatar.push_back(document.source->file);
        if (document.source->archive) {
            files.avatar.push_back(document.source->archive->archive);
        }
        add_named_files(*document.source->document, *document.source, files.avatar);
    }
    if (document.avatar->drawing) {
        for (const DrawingFace& face : document.avatar->drawing->faces) {
            files.avatar.push_back(face.file);
        }
    }
    for (const Material& material : document.materials) {
        add_preset_files(material, files);
    }
    for (const Emote& expression :
         document.character ? std::span(document.character->expressions) : std::span<const Emote>()) {
        if (expression.fur.preset) {
            add_preset_files(*expression.fur.preset, files);
        }
    }
    std::erase(files.avatar, fs::path());
    std::erase(files.presets, fs::path());
    return files;
}

}  // namespace floof
