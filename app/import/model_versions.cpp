#include "import/model_versions.h"

#include <algorithm>

#include "core/error.h"
#include "core/image.h"
#include "import/drawing/import_drawing.h"
#include "import/linked_files.h"
#include "import/unity/import_unity.h"
#include "os/utf8.h"

namespace floof {
namespace {

/// Null if there is none.
const ModelFile* file_linked_as(const ModelFiles& files, const std::string& link) {
    const std::span<const ModelFile> own = own_files(files);
    const auto file = std::ranges::find(own, link, &ModelFile::link);
    return file != own.end() ? &*file : nullptr;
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
bool find_own_links(const ModelFiles& files, const ModelFiles& others, std::vector<std::string>& links) {
    bool differ = false;
    for (const ModelFile& file : own_files(files)) {
        const ModelFile* other = file_linked_as(others, file.link);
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
    difference.is_changed = find_own_links(later, earlier, difference.gained);
    find_own_links(earlier, later, difference.lost);
    difference.is_rigged_otherwise =
        std::ranges::any_of(earlier, is_rig_note) != std::ranges::any_of(later, is_rig_note);
    return difference;
}

}  // namespace floof
