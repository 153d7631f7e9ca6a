#include "import/model_versions.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/image.h"
#include "import/drawing/import_drawing.h"
#include "import/linked_files.h"
#include "import/unity/import_unity.h"
#include "os/utf8.h"

namespace floof {
namespace {

using FilesByIdentity = std::map<std::string, const ModelFile*>;

/// A file is known by its link. A Unity asset is known by its GUID, as its link depends on which others were found.
FilesByIdentity identify_files(const ModelFiles& files) {
    std::map<std::string, std::string> guids;
    for (const ModelFile& file : own_files(files)) {
        if (file.link.ends_with(kUnityRecordSuffix)) {
            guids = unity_guids(file);
        }
    }
    FilesByIdentity identified;
    for (const ModelFile& file : own_files(files)) {
        identified.emplace(guids.contains(file.link) ? guids.at(file.link) : file.link, &file);
    }
    return identified;
}

bool is_rig_note(const ModelFile& file) {
    return file.link.ends_with(kRigNoteSuffix);
}

/// False for a picture that is damaged, or in a format that Floof does not read.
bool is_readable(const ModelFile* file) {
    if (file == nullptr) {
        return false;
    }
    const std::filesystem::path link = os::to_path(file->link);
    try {
        return !(is_picture_file(link) || is_unread_texture(link)) || !decode_image(*file->bytes, file->link).empty();
    } catch (const Error&) {
        return false;
    }
}

/// Adds the links that `files` can read and `others` cannot. True if both can read one, and its contents differ.
bool find_own_links(const FilesByIdentity& files, const FilesByIdentity& others, std::vector<std::string>& links) {
    bool differ = false;
    for (const auto& [identity, own] : files) {
        const ModelFile& file = *own;
        const ModelFile* other = others.contains(identity) ? others.at(identity) : nullptr;
        if (is_rig_note(file) || (other != nullptr && *other->bytes == *file.bytes) || !is_readable(&file)) {
            continue;
        }
        if (is_readable(other)) {
            differ = differ || !file.link.ends_with(kUnityRecordSuffix) || unity_records_differ(file, *other);
        } else {
            links.push_back(file.link);
        }
    }
    return differ;
}

}  // namespace

ModelDifference compare_imports(const ModelFiles& earlier, const ModelFiles& later) {
    ModelDifference difference;
    const FilesByIdentity before = identify_files(earlier);
    const FilesByIdentity after = identify_files(later);
    difference.is_changed = find_own_links(after, before, difference.gained);
    find_own_links(before, after, difference.lost);
    difference.is_rigged_otherwise =
        std::ranges::any_of(earlier, is_rig_note) != std::ranges::any_of(later, is_rig_note);
    return difference;
}

}  // namespace floof
