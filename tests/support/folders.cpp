#include "support/folders.h"

#include <string>

#include "core/error.h"
#include "core/files.h"
#include "os/folders.h"

namespace floof::test {

ScratchFolder::ScratchFolder() {
    std::error_code error;
    path_ = os::make_unique_folder(std::filesystem::temp_directory_path() / "floof-test-", error);
    if (error) {
        fail("cannot make a scratch folder: {}", error.message());
    }
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view content) const {
    write_file_atomically(path_ / name, content);
    return path_ / name;
}

std::filesystem::path source_dir() {
    return FLOOF_SOURCE_DIR;
}

std::filesystem::path shared_dir() {
    return source_dir().parent_path() / "shared";
}

}  // namespace floof::test
