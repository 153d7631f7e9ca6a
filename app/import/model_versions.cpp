#include "import/model_versions.h"

#include <algorithm>

#include "core/error.h"
#include "core/image.h"
#include "import/drawing/import_drawing.h"
#include "import/linked_files.h"
#include "os/utf8.h"

namespace floof {
namespace {

/// Null if there is none.
const ModelFile* file_linked_as(const ModelFiles& files, const std::string& link) {
    const std::span<const ModelFile> own = own_files(files);
    const auto file = std::ranges::find(own, link, &ModelFile::link);
    return file != own.end() ? &*file : nullptr;
}

const ModelFile* file_with_suffix(const ModelFiles& files, std::string_view suffix) {
    const auto file = std::ranges::find_if(files, [&](const ModelFile& each) { return each.link.ends_with(suffix); });
    return file != files.end() ? &*file : nullptr;
}

bool is_written_by_floof(const ModelFile& file) {
    return file.link.ends_with(kRigNoteSuffix) || file.link.ends_with(kUnityRecordSuffix);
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
        if (is_written_by_floof(file) || (other != nullptr && *other->bytes == *file.bytes) || !is_readable(&file)) {
            continue;
        }
        if (is_readable(other)) {
            differ = true;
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
    // The record lists the files that were found, so it shows a change of its own only where those are the same.
    const ModelFile* old_record = file_with_suffix(earlier, kUnityRecordSuffix);
    const ModelFile* new_record = file_with_suffix(later, kUnityRecordSuffix);
    if (old_record != nullptr && new_record != nullptr && difference.gained.empty() && difference.lost.empty()) {
        difference.is_changed = difference.is_changed || *old_record->bytes != *new_record->bytes;
    }
    difference.is_rigged_otherwise =
        (file_with_suffix(earlier, kRigNoteSuffix) == nullptr) != (file_with_suffix(later, kRigNoteSuffix) == nullptr);
    return difference;
}

}  // namespace floof
