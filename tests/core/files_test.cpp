#include "core/files.h"

#include <gtest/gtest.h>

#include "core/image.h"
#include "support/errors.h"
#include "support/folders.h"
#include "support/system.h"

namespace floof::test {

TEST(Files, ReadNamesWhatIsWrong) {
    const ScratchFolder folder;
    EXPECT_TRUE(fails_with([&] { read_file(folder / "gone.json", 10); }, {"gone.json", "no such file"}));
    EXPECT_TRUE(fails_with([&] { read_file(folder.path(), 10); }, {"a folder"}));
    EXPECT_TRUE(fails_with([&] { read_file(folder.write("big", "12345"), 4); }, {"big", "limit"}));
}

TEST(Files, AFailedWriteLeavesTheOldFileAndNoLitter) {
    FLOOF_SKIP_WITHOUT_FULL_DISK();
    const ScratchFolder folder;
    const auto path = folder.write("preset.json", "old");
    auto full = fill_disk();
    const auto result = fails_with([&] { write_file_atomically(path, std::string(100, 'x')); }, {"preset.json"});
    full.reset();

    EXPECT_TRUE(result);
    EXPECT_EQ(read_file(path, 1000), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, ABareNameThatCannotBeResolvedIsInTheCurrentFolder) {
    FLOOF_SKIP_WITHOUT_LINKS();
    const ScratchFolder folder;
    const CurrentFolder current(folder.path());
    EXPECT_TRUE(fails_with([] { write_file_atomically(std::string(300, 'a'), "new"); }, {"too long"}));
    std::filesystem::create_symlink("loop", "loop");
    EXPECT_NO_THROW(write_file_atomically("loop", "new"));
    EXPECT_EQ(read_file(folder / "loop", 10), "new");
}

TEST(Files, AWriteGoesThroughALink) {
    FLOOF_SKIP_WITHOUT_LINKS();
    const ScratchFolder folder;
    std::filesystem::create_symlink(folder.write("real", "old"), folder / "link");
    write_file_atomically(folder / "link", "new");
    EXPECT_TRUE(std::filesystem::is_symlink(folder / "link"));
    EXPECT_EQ(read_file(folder / "real", 10), "new");
}

TEST(Images, PngKeepsColourUnderZeroAlpha) {
    const Image image{2, 1, {10, 200, 30, 0, 1, 2, 3, 128}};
    EXPECT_EQ(decode_image(encode_png(image), "test"), image);
}

TEST(Images, DamageAndSizeAreRefusedByName) {
    const std::string png = encode_png(Image::blank(64, 64));
    EXPECT_TRUE(fails_with([&] { decode_image(png.substr(0, png.size() / 2), "cut.png"); }, {"cut.png", "damaged"}));
    EXPECT_TRUE(fails_with([&] { decode_image("<html>", "page.png"); }, {"page.png", "not an image"}));
    EXPECT_TRUE(fails_with([&] { decode_image(encode_png(Image::blank(16385, 1)), "wide"); }, {"16384"}));
}

}  // namespace floof::test
