#include "core/output_guard.h"

#include <gtest/gtest.h>

#include "core/file_names.h"
#include "core/image.h"
#include "core/png_checksum.h"
#include "support/errors.h"
#include "support/folders.h"
#include "support/system.h"

namespace floof::test {
namespace fs = std::filesystem;

class OutputGuard : public testing::Test {
protected:
    OutputGuard() { start_output_guard(); }
    ~OutputGuard() override { stop_output_guard(); }

    ScratchFolder folder_;
    fs::path input_ = folder_.write("art/me.png", "mine");
};

TEST_F(OutputGuard, AFileThatWasReadIsNotReplacedUnderAnyNameEvenWithForce) {
    FLOOF_SKIP_WITHOUT_LINKS();
    fs::create_symlink("art/me.png", folder_ / "soft.png");
    fs::create_hard_link(input_, folder_ / "hard.png");
    fs::create_directories(folder_ / "art/deep");
    fs::create_directory_symlink("art/deep", folder_ / "linked");
    read_file(folder_ / "soft.png", 100);
    set_forced(true);
    for (const char* name : {"art/me.png", "soft.png", "hard.png", "art/../art/./me.png", "linked/../me.png",
                             "missing/../art/me.png", "missing/../soft.png"}) {
        EXPECT_TRUE(fails_with([&] { claim_output(folder_ / name); }, {name, "never replaced"}));
        EXPECT_TRUE(fails_with([&] { write_file_atomically(folder_ / name, "new"); }, {"never replaced"})) << name;
        EXPECT_TRUE(fails_with([&] { write_file_over_link(folder_ / name, "new"); }, {"never replaced"})) << name;
        EXPECT_TRUE(file_holds(final_path(folder_ / name), "mine")) << name;
    }
    EXPECT_FALSE(fs::exists(folder_ / "missing"));
    write_file_atomically(folder_ / "me.png", "new");
}

TEST_F(OutputGuard, AProgramThatUsesTheLibrarySavesWhatItRead) {
    stop_output_guard();
    write_file_atomically(input_, read_file(input_, 100) + " too");
    EXPECT_TRUE(file_holds(input_, "mine too"));
}

TEST_F(OutputGuard, AClaimedOutputMayBeLookedAtButNotClaimedAgain) {
    FLOOF_SKIP_WITHOUT_LINKS();
    claim_output(input_);
    write_file_atomically(input_, read_file(input_, 100) + " too");
    EXPECT_TRUE(file_holds(input_, "mine too"));

    fs::create_symlink("later.png", folder_ / "dangling.png");
    claim_output(folder_ / "later.png");
    EXPECT_TRUE(fails_with([&] { claim_output(folder_ / "dangling.png"); }, {"dangling.png", "another output"}));
}

TEST_F(OutputGuard, ALoopOfLinksEnds) {
    FLOOF_SKIP_WITHOUT_LINKS();
    fs::create_symlink("a/a", folder_ / "a");
    EXPECT_FALSE(is_same_file(folder_ / "a", input_));
}

TEST_F(OutputGuard, APictureReplacesAnotherKindOfFileOnlyWithForce) {
    FLOOF_SKIP_WITHOUT_LINKS();
    fs::create_symlink(folder_.write("notes.txt", "mine"), folder_ / "link.png");
    for (const fs::path& file : {folder_ / "link.png", folder_.write("model.png", "glTF....")}) {
        set_forced(false);
        EXPECT_TRUE(fails_with([&] { claim_picture(file); }, {"--force"}));
        set_forced(true);
        require_force_for_non_media(file);
    }
    set_forced(false);
    claim_picture(input_);
}

TEST(PngChecksum, LeavesThePictureAndShowsAnyChange) {
    const Image picture{2, 1, {1, 2, 3, 0, 250, 251, 252, 253}};
    const std::string marked = with_checksum(encode_png(picture));
    EXPECT_EQ(decode_image(marked, "marked"), picture);
    EXPECT_TRUE(has_intact_checksum(marked));
    EXPECT_FALSE(has_intact_checksum(encode_png(picture)));
    constexpr std::size_t kEndChunkBytes = 12;
    for (std::size_t at = 0; at < marked.size() - kEndChunkBytes; ++at) {
        std::string changed = marked;
        changed[at] ^= 1;
        EXPECT_FALSE(has_intact_checksum(changed)) << at;
        EXPECT_FALSE(has_intact_checksum(marked.substr(0, at))) << at;
    }
}

}  // namespace floof::test
