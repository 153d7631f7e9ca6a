#include "core/paths.h"

#include <cstdlib>

// The installed CMake package defines this in the programs that use it; see cmake/FloofConfig.cmake.in.
extern "C" [[gnu::weak]] const char* floof_package_data_dir();

namespace floof {
namespace fs = std::filesystem;
namespace {

fs::path from_environment(const char* variable, const fs::path& otherwise) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0' ? fs::path(value) : otherwise;
}

fs::path xdg_dir(const char* variable, const char* under_home) {
    return from_environment(variable, from_environment("HOME", ".") / under_home) / "floof";
}

fs::path bundled_dir() {
    std::error_code error;
    const fs::path program = fs::read_symlink("/proc/self/exe", error);
    fs::path installed = program.parent_path().parent_path() / "share" / "floof";
    if (!error && fs::is_directory(installed / "shaders", error)) {
        return installed;
    }
    return floof_package_data_dir != nullptr ? floof_package_data_dir() : FLOOF_DATA_DIR;
}

}  // namespace

fs::path data_dir() {
    static const fs::path bundled = bundled_dir();
    return from_environment("FLOOF_DATA_DIR", bundled);
}

fs::path face_model_script() {
    return data_dir() / "tools" / "get-face-model";
}

fs::path user_cache_dir() {
    return xdg_dir("XDG_CACHE_HOME", ".cache");
}

fs::path user_config_dir() {
    return xdg_dir("XDG_CONFIG_HOME", ".config");
}

fs::path user_data_dir() {
    return xdg_dir("XDG_DATA_HOME", ".local/share");
}

}  // namespace floof
