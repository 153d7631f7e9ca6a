#pragma once

#include "core/files.h"
#include "os/environment.h"
#include "support/folders.h"
#include "support/system.h"

namespace floof::test {

/// Has Floof load a copy of its shaders that a test may damage. It must outlive every renderer, whose jobs read the
/// environment.
class OwnShaders {
public:
    OwnShaders() {
        std::filesystem::copy(source_dir() / "shaders", data_ / "shaders", std::filesystem::copy_options::recursive);
        for (const char* name : {"materials", "avatars"}) {
            if (can_make_links()) {
                std::filesystem::create_directory_symlink(source_dir() / name, data_ / name);
            } else {
                std::filesystem::copy(source_dir() / name, data_ / name, std::filesystem::copy_options::recursive);
            }
        }
        os::set_environment("FLOOF_DATA_DIR", data_.path().string(), os::IfSet::kReplace);
    }
    ~OwnShaders() { os::set_environment("FLOOF_DATA_DIR", "", os::IfSet::kReplace); }

    void damage_strands() const { write_file_atomically(data_ / kStrands, "damaged"); }
    void mend_strands() const {
        write_file_atomically(data_ / kStrands, read_file(source_dir() / kStrands, 1U << 20U));
    }

private:
    static constexpr const char* kStrands = "shaders/strands/strand.frag";
    ScratchFolder data_;
};

}  // namespace floof::test
