#include "core/paths.h"
#include "os/environment.h"
#include "os/folders.h"
#include "os/utf8.h"

// The installed CMake package defines this in the programs that use it; see cmake/FloofConfig.cmake.in.
extern "C" [[gnu::weak]] const char* floof_package_data_dir();

namespace floof {
namespace fs = std::filesystem;
namespace {

fs::path bundled_dir() {
    std::error_code error;
    const fs::path program = os::program_path();
    for (const fs::path& prefix : {program.parent_path(), program.parent_path().parent_path()}) {
        if (!program.empty() && fs::is_directory(prefix / "share" / "floof" / "shaders", error)) {
            return prefix / "share" / "floof";
        }
    }
    return os::to_path(floof_package_data_dir != nullptr ? floof_package_data_dir() : FLOOF_DATA_DIR);
}

}  // namespace

fs::path data_dir() {
    static const fs::path bundled = bundled_dir();
    const std::string chosen = os::environment("FLOOF_DATA_DIR");
    return chosen.empty() ? bundled : os::to_path(chosen);
}

fs::path face_model_script() {
    return data_dir() / "tools" / "get-face-model";
}

fs::path user_cache_dir() {
    return os::user_folder(os::UserFolder::kCache) / "floof";
}

fs::path user_config_dir() {
    return os::user_folder(os::UserFolder::kConfig) / "floof";
}

fs::path user_data_dir() {
    return os::user_folder(os::UserFolder::kData) / "floof";
}

}  // namespace floof
