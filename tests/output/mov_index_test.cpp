#include "output/record/mov_index.h"

#include <gtest/gtest.h>

#include "core/files.h"
#include "os/process.h"
#include "output/record/mov_box.h"
#include "support/folders.h"

namespace floof {
namespace {

/// Five pictures with sound, `step` seconds apart, in fragments as a recording has them.
std::string fragmented_mov(const test::ScratchFolder& folder, const std::string& step, bool with_sound) {
    const std::string file = (folder / "whole.mov").string();
    // clang-format off
    os::Process ffmpeg({.words = {
        "ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc=s=16x16:r=10:d=0.5", "-f", "lavfi", "-i", "sine=d=0.5",
        with_sound ? "-sn" : "-an", "-vf", "setpts=N*" + step + "/TB", "-vsync", "passthrough", "-enc_time_base:v",
        "1:90000", "-c:v", "prores_ks", "-c:a", "pcm_s16le", "-movflags",
        "frag_keyframe+empty_moov+default_base_moof+skip_trailer", file}});
    // clang-format on
    EXPECT_TRUE(ffmpeg.wait().succeeded()) << ffmpeg.errors();
    return read_file(file, 1U << 20U);
}

/// A hash of all that it decodes to, or the complaint of the decoder.
std::string decoded(const std::filesystem::path& file) {
    os::Process ffmpeg(
        {.words = {"ffmpeg", "-v", "error", "-i", file.string(), "-vsync", "passthrough", "-f", "md5", "-"},
         .streams = os::Streams::kPipeOutputAndErrors});
    std::string text(256, '\0');
    text.resize(ffmpeg.pipe().read(std::as_writable_bytes(std::span(text))));
    return text;
}

TEST(MovIndex, GivesTheSamePicturesAndSoundWithoutFragments) {
    const test::ScratchFolder folder;
    const std::string whole = fragmented_mov(folder, "0.1", true);
    const std::filesystem::path file = folder.write("take.mov", whole);
    MovIndex index(file);
    index.finish();
    EXPECT_NEAR(index.seconds(), 0.5, 1e-9);
    EXPECT_EQ(decoded(file), decoded(folder / "whole.mov"));
    const std::string result = read_file(file, 1U << 20U);
    EXPECT_EQ(result.substr(24, 4), "mdat");
    EXPECT_EQ(mov::boxes_in(std::string_view(result).substr(whole.size())).at(0).type, "moov");
}

TEST(MovIndex, KeepsTheWholeFragmentsWhereverTheFileWasCut) {
    const test::ScratchFolder folder;
    const std::string whole = fragmented_mov(folder, "0.1", true);
    double before = 0;
    for (std::size_t length = 0; length < whole.size(); length += 97) {
        MovIndex index(folder.write("take.mov", whole.substr(0, length)));
        index.finish();
        ASSERT_GE(index.seconds(), std::exchange(before, index.seconds())) << length;
    }
    EXPECT_NEAR(before, 0.4, 1e-9);
    EXPECT_TRUE(decoded(folder / "take.mov").starts_with("MD5=")) << decoded(folder / "take.mov");
}

TEST(MovIndex, HoldsATakeOfManyHours) {
    const test::ScratchFolder folder;
    const std::filesystem::path file = folder.write("take.mov", fragmented_mov(folder, "15000", false));
    MovIndex index(file);
    index.finish();
    EXPECT_NEAR(index.seconds(), 60000, 1);
    EXPECT_EQ(decoded(file), decoded(folder / "whole.mov"));
}

}  // namespace
}  // namespace floof
