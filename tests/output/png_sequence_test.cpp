#include "output/png_sequence.h"

#include <gtest/gtest.h>

#include "support/errors.h"
#include "support/folders.h"

namespace floof {
namespace {

TEST(NumberedPath, PadsTheNumberAndKeepsPercentSigns) {
    EXPECT_EQ(NumberedPath("out/%04d.png").at(7), "out/0007.png");
    EXPECT_EQ(NumberedPath("%d.png").at(0), "0.png");
    EXPECT_EQ(NumberedPath("%02d.png").at(12345), "12345.png");
    EXPECT_EQ(NumberedPath("100%%/{}%03d%%.png").at(1), "100%/{}001%.png");
    EXPECT_EQ(NumberedPath(NumberedPath::escape("a%d%") + "%d").at(5), "a%d%5");
}

TEST(NumberedPath, RefusesAnythingButOneNumber) {
    for (const char* pattern : {"a.png", "%d%d.png", "%s.png", "%n%d.png", "%9999999999d.png", "%d%", "%-4d", "%04"}) {
        EXPECT_THROW(NumberedPath{pattern}, UsageError) << pattern;
    }
}

TEST(PngSequence, NumbersItsFilesFromZero) {
    const test::ScratchFolder folder;
    const auto sink = open_sink((folder / "new/%02d.png").string());
    const Image first{1, 1, {1, 2, 3, 4}};
    const Image second{1, 1, {5, 6, 7, 8}};
    sink->write({std::make_shared<Image>(first)});
    sink->write({std::make_shared<Image>(second)});
    EXPECT_EQ(load_image(folder / "new/00.png"), first);
    EXPECT_EQ(load_image(folder / "new/01.png"), second);
}

TEST(OpenSink, SaysWhatItCannotOpen) {
    const test::ScratchFolder folder;
    const std::string blocked = (folder.write("file", "") / "%d.png").string();
    EXPECT_TRUE(test::fails_with([&] { open_sink(blocked); }, {blocked, "cannot make the folder"}));
    EXPECT_TRUE(test::fails_with([] { open_sink("take.mp4"); }, {"take.mp4", ".webm", "out/%04d.png"}));
    EXPECT_THROW(open_sink("nul"), UsageError);
}

}  // namespace
}  // namespace floof
