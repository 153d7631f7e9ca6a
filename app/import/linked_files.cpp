#include "import/linked_files.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include "core/file_names.h"
#include "core/files.h"
#include "core/text.h"
#include "import/drawing/import_drawing.h"
#include "import/unity/unity_project.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

/// The entry of `folder` with that name, in any letter case; empty if there is none.
fs::path entry_named(const fs::path& folder, std::string_view name) {
    std::error_code error;
    // On Windows a device's name exists in every folder, though none lists it.
    if ((name == "." || name == ".." || portable_name(name) == name) && fs::exists(folder / os::to_path(name), error)) {
        return folder / os::to_path(name);
    }
    fs::path found;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const std::string listed = os::to_utf8(entry->path().filename());
        if (listed == name) {
            return entry->path();
        }
        if (to_lower(listed) == to_lower(name) && (found.empty() || entry->path() < found)) {
            found = entry->path();
        }
    }
    return found;
}

std::optional<fs::path> follow(fs::path path, std::span<const std::string_view> steps) {
    for (const std::string_view step : steps) {
        if (path.empty()) {
            break;
        }
        fs::path entry = entry_named(path, step);
        const std::string portable = portable_name(step);
        path = entry.empty() && portable != step ? entry_named(path, portable) : std::move(entry);
    }
    std::error_code error;
    return fs::is_regular_file(path, error) ? std::optional(path) : std::nullopt;
}

/// One that can be read is best, and then one in the format that was asked for.
std::optional<fs::path> picture_anywhere_in(const fs::path& folder, const fs::path& name) {
    int entries_left = 50'000;  // Each missing picture costs one search.
    std::optional<fs::path> found;
    const auto rank = [&](const fs::path& file) {
        return std::tuple(is_unread_texture(file), lower_extension(file) != lower_extension(name), file);
    };
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end && --entries_left > 0; entry.increment(error)) {
        const fs::path& file = entry->path();
        if (to_lower(file.stem().string()) == to_lower(name.stem().string()) &&
            (is_picture_file(file) || is_unread_texture(file)) && (!found || rank(file) < rank(*found))) {
            found = file;
        }
    }
    return found;
}

std::optional<fs::path> find_file_named(const fs::path& model, std::string name) {
    std::ranges::replace(name, '\\', '/');
    std::vector<std::string_view> steps = split(trim(name), '/');
    std::erase(steps, "");
    if (steps.empty()) {
        return std::nullopt;
    }
    const fs::path folder = model.has_parent_path() ? model.parent_path() : ".";
    // Only Windows has drives. A link to another computer is never followed, as it would be told who the user is.
    const bool has_drive = name.size() > 1 && name[1] == ':' && os::to_path(name).is_absolute();
    const fs::path start = has_drive ? os::to_path(name).root_path() : name.starts_with('/') ? "/" : folder;
    if (const auto found = follow(start, std::span(steps).subspan(has_drive ? 1 : 0))) {
        return found;
    }
    for (std::size_t skipped = 0; skipped < steps.size(); ++skipped) {
        if (const auto found = follow(folder, std::span(steps).subspan(skipped))) {
            return found;
        }
    }
    const std::string embedded_media = model.stem().string() + ".fbm";
    for (const std::string_view usual : {"textures", "texture", "tex", "images", "materials", embedded_media.c_str()}) {
        for (const fs::path& base : {folder, folder / ".."}) {
            if (const auto found = follow(base, std::vector{usual, steps.back()})) {
                return found;
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<fs::path> find_linked_file(const fs::path& model, std::string name) {
    const std::string twin_name = distinct_link_name(name);
    const std::optional<fs::path> found = find_file_named(model, std::move(name));
    if (!found) {
        return std::nullopt;
    }
    const fs::path twin = found->parent_path() / os::to_path(twin_name);
    std::error_code ignored;
    return readable_version_of(fs::is_regular_file(twin, ignored) ? twin : *found);
}

std::string distinct_link_name(std::string_view link) {
    link = trim(link);
    std::string name = portable_name(link.substr(link.find_last_of("/\\") + 1));
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(link.data()), link.size());
    return name.insert(std::min(name.rfind('.'), name.size()), fmt::format(" {:08x}", checksum));
}

std::optional<fs::path> find_picture_in_assets(const fs::path& model, std::string_view link) {
    const fs::path name = os::to_path(trim(link.substr(link.find_last_of("/\\") + 1)));
    return is_picture_file(name) || is_unread_texture(name) ? picture_anywhere_in(assets_folder_of(model), name)
                                                            : std::nullopt;
}

bool is_unread_texture(const fs::path& file) {
    const std::string extension = lower_extension(file);
    return extension == ".tif" || extension == ".tiff" || extension == ".dds" || extension == ".exr";
}

fs::path readable_version_of(const fs::path& file) {
    const fs::path png = fs::path(file).replace_extension(".png");
    std::error_code ignored;
    return is_unread_texture(file) && fs::is_regular_file(png, ignored) ? png : file;
}

}  // namespace floof
