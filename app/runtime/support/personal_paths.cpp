#include "runtime/support/personal_paths.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

#include "core/paths.h"
#include "core/text.h"
#include "os/environment.h"
#include "os/folders.h"
#include "os/utf8.h"

namespace floof {
namespace {

bool belongs_to_system(const std::filesystem::path& path) {
    constexpr std::array<std::string_view, 4> kSystemFolders = {"usr", "bin", "lib", "dev"};
    const std::filesystem::path inner = path.relative_path();
    return inner.empty() || (path.is_absolute() && !path.has_root_name() &&
                             std::ranges::count(kSystemFolders, os::to_utf8(*inner.begin())) > 0);
}

void add_spellings(std::vector<PersonalPath>& paths, const std::filesystem::path& path, const std::string& alias) {
    std::error_code ignored;
    for (const std::filesystem::path& spelling :
         {path, std::filesystem::absolute(path, ignored), std::filesystem::weakly_canonical(path, ignored)}) {
        if (!path.empty() && !belongs_to_system(spelling)) {
            paths.push_back({os::to_utf8(spelling.has_filename() ? spelling : spelling.parent_path()), alias});
        }
    }
}

bool is_in_word(std::string_view text, std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
}

}  // namespace

std::vector<PersonalPath> personal_paths() {
    std::vector<PersonalPath> paths;
    std::error_code ignored;
    add_spellings(paths, os::user_folder(os::UserFolder::kHome), "~");
    add_spellings(paths, user_cache_dir(), "(cache folder)");
    add_spellings(paths, user_config_dir(), "(settings folder)");
    add_spellings(paths, user_data_dir(), "(data folder)");
    add_spellings(paths, data_dir(), "(Floof's folder)");
    add_spellings(paths, data_dir().parent_path(), "(beside Floof)");
    add_spellings(paths, os::program_path().parent_path(), "(program's folder)");
    add_spellings(paths, os::program_path().parent_path().parent_path(), "(above the program)");
    add_spellings(paths, std::filesystem::current_path(ignored), "(current folder)");
    for (const char* name : {"FLOOF_FACE_MODEL", "FLOOF_BODY_MODELS", "FLOOF_MICROPHONE_FILE", "XDG_RUNTIME_DIR"}) {
        add_spellings(paths, os::to_path(os::environment(name)), std::string("$") + name);
    }
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY"}) {
        add_spellings(paths, os::to_path(os::environment(name)).parent_path(), "(display's folder)");
    }
    if (const std::optional<std::filesystem::path> ffmpeg = os::find_program("ffmpeg")) {
        add_spellings(paths, ffmpeg->parent_path(), "(on the PATH)");
    }
    return paths;
}

std::string with_aliases(std::string_view text, const std::vector<PersonalPath>& paths) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const PersonalPath* longest = nullptr;
        for (const PersonalPath& each : paths) {
            // A relative path can be as short as a letter, so it must not match inside a word.
            const bool stands_here = text.substr(at).starts_with(each.path) && !is_in_word(text, at - 1) &&
                                     !is_in_word(text, at + each.path.size());
            if (stands_here && each.path.size() > (longest != nullptr ? longest->path.size() : 0)) {
                longest = &each;
            }
        }
        result += longest != nullptr ? std::string_view(longest->alias) : text.substr(at, 1);
        at += longest != nullptr ? longest->path.size() : 1;
    }
    return result;
}

std::string without_module_folders(std::string_view crash_note) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(crash_note, '\n')) {
        lines.emplace_back(line.substr(line.find_last_of("/\\") + 1));
    }
    return join(lines, "\n");
}

}  // namespace floof
