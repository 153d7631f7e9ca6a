#include "os/folders.h"

#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "os/environment.h"
#include "os/files.h"

namespace floof::os {
namespace fs = std::filesystem;
namespace {

fs::path folder_named_by(const char* variable, const fs::path& otherwise) {
    const std::string value = environment(variable);
    return value.empty() ? otherwise : fs::path(value);
}

}  // namespace

fs::path user_folder(UserFolder folder) {
    fs::path home = folder_named_by("HOME", ".");
    switch (folder) {
        case UserFolder::kHome:
            break;
        case UserFolder::kPictures:
            return home / "Pictures";
        case UserFolder::kVideos:
            return home / "Videos";
        case UserFolder::kCache:
            return folder_named_by("XDG_CACHE_HOME", home / ".cache");
        case UserFolder::kConfig:
            return folder_named_by("XDG_CONFIG_HOME", home / ".config");
        case UserFolder::kData:
        case UserFolder::kLocalData:
            return folder_named_by("XDG_DATA_HOME", home / ".local/share");
        case UserFolder::kState:
            return folder_named_by("XDG_STATE_HOME", home / ".local/state");
    }
    return home;
}

std::vector<fs::path> drives() {
    return {};
}

fs::path program_path() {
    std::error_code ignored;
    const std::string path = fs::read_symlink("/proc/self/exe", ignored);
    // Linux adds this once an upgrade has replaced the file.
    constexpr std::string_view kReplaced = " (deleted)";
    return path.ends_with(kReplaced) ? path.substr(0, path.size() - kReplaced.size()) : path;
}

std::optional<fs::path> find_program(std::string_view name) {
    std::istringstream folders(environment("PATH"));
    for (std::string folder; std::getline(folders, folder, ':');) {
        fs::path program = fs::path(folder) / name;
        if (std::error_code ignored; fs::is_regular_file(program, ignored) && access(program.c_str(), X_OK) == 0) {
            return program;
        }
    }
    return std::nullopt;
}

fs::path make_unique_folder(const fs::path& prefix, std::error_code& error) {
    std::string folder = prefix.native() + "XXXXXX";
    error = mkdtemp(folder.data()) != nullptr ? std::error_code() : last_error();
    return error ? "" : folder;
}

}  // namespace floof::os
