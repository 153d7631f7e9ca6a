#include "core/paths.h"

#include <cstdlib>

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

}  // namespace

fs::path data_dir() {
    return from_environment("FLOOF_DATA_DIR", FLOOF_DATA_DIR);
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
