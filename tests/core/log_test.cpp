#include "core/log.h"

#include <gtest/gtest.h>

#include "core/encoding.h"
#include "core/files.h"
#include "support/folders.h"

namespace floof {
namespace {

TEST(Log, StaysSmallAndKeepsTheLatestLines) {
    const test::ScratchFolder folder;
    keep_log(folder / "floof.log", "start");
    testing::internal::CaptureStderr();
    for (int line = 0; line < 1000; ++line) {
        log_warning(std::to_string(line) + std::string(1000, '.'));
    }
    testing::internal::GetCapturedStderr();
    keep_log({}, "");

    const std::string both =
        read_file(folder / "floof.old.log", 258 << 10) + read_file(folder / "floof.log", 258 << 10);
    for (int line = 800; line < 1000; ++line) {
        EXPECT_NE(both.find("warning: " + std::to_string(line) + "."), std::string::npos) << line;
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(Base64, PadsEachLength) {
    EXPECT_EQ(encode_base64(""), "");
    EXPECT_EQ(encode_base64("f"), "Zg==");
    EXPECT_EQ(encode_base64("fo"), "Zm8=");
    EXPECT_EQ(encode_base64("foo\xFF\xFE\xFD"), "Zm9v//79");
}

}  // namespace
}  // namespace floof
