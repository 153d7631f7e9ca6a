#include "import/model_files.h"

#include <algorithm>

#include "core/error.h"
#include "core/file_names.h"
#include "core/files.h"
#include "core/input_limits.h"
#include "import/linked_files.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;

ModelFile file_beside(const fs::path& model, std::string_view suffix) {
    const std::string link = safe_file_name(os::to_utf8(model.filename())).append(suffix);
    // A folder of version 1 may have a name that Windows keeps for a device, such as aux.glb.
    const fs::path stored = fs::absolute(model) += os::to_path(suffix);
    std::error_code ignored;
    return {.path = fs::exists(stored, ignored) ? stored : stored.parent_path() / os::to_path(link), .link = link};
}

std::span<const ModelFile> own_files(const ModelFiles& files) {
    return {files.begin(), std::ranges::find_if(files, [](const ModelFile& file) { return !file.surface.empty(); })};
}

bool same_own_files(const ModelFiles& a, const ModelFiles& b) {
    return std::ranges::equal(own_files(a), own_files(b),
                              [](const ModelFile& one, const ModelFile& other) { return *one.bytes == *other.bytes; });
}

ModelFiles collect_model_files(const fs::path& model, std::string content, std::span<const std::string> links,
                               std::span<const StandIn> stand_ins) {
    std::size_t bytes_left = 2 * limits::kModelBytes;  // Links may name any number of large files.
    ModelFiles files = {
        {.path = fs::absolute(model), .bytes = std::make_shared<const std::string>(std::move(content))}};
    for (const std::string& link : links) {
        const auto stand_in = std::ranges::find(stand_ins, link, &StandIn::link);
        const bool is_added = stand_in != stand_ins.end();
        const std::optional<fs::path> found = find_linked_file(model, is_added ? stand_in->file : link);
        if (!found || std::ranges::count(files, link, &ModelFile::link) > 0) {
            continue;
        }
        try {
            auto bytes = std::make_shared<const std::string>(read_file(*found, bytes_left));
            bytes_left -= bytes->size();
            files.push_back({.path = fs::absolute(*found).lexically_normal(),
                             .link = link,
                             .bytes = std::move(bytes),
                             .is_added = is_added});
        } catch (const Error&) {
            continue;  // If it is needed, the importer has said so.
        }
    }
    return files;
}

}  // namespace floof
