#include "nothing_lost.h"

#include <nlohmann/json.hpp>

#include "material/preset_file.h"

namespace floof::test {
namespace fs = std::filesystem;

TEST_F(NothingLost, StagedFilesCountOnlyOnceAvatarJsonSaysSo) {
    save_avatar(versions_[0], folder_);
    save_avatar(versions_[1], scratch_ / "next");
    fs::create_directory(folder_ / ".floof-saving");
    for (const char* name : {"mask.png", "groom.bin", "coat.json"}) {
        fs::copy_file(scratch_ / "next" / name, folder_ / ".floof-saving" / name);
    }
    fs::copy_file(scratch_ / "next/rex.glb", folder_ / "new.glb");
    EXPECT_EQ(saved_version(), 0);

    Json document = load_json(folder_ / "avatar.json");
    document.update({{"model", "new.glb"}, {"saving", true}});
    save_json(document, folder_ / "avatar.json");
    EXPECT_EQ(saved_version(), 1);
    fs::rename(folder_ / ".floof-saving/coat.json", folder_ / "coat.json");
    EXPECT_EQ(saved_version(), 1);
    save_avatar(load_document(folder_.string()), folder_);
    EXPECT_EQ(saved_version(), 1);
    EXPECT_EQ(*load_preset(folder_ / "coat.json").mask, *versions_[1].materials[0].mask);
}

}  // namespace floof::test
