#include <gtest/gtest.h>

#include "os/folders.h"
#include "os/utf8.h"
#include "support/folders.h"

namespace floof::test {
namespace {

TEST(Utf8, ANameInAnotherEncodingIsNotLost) {
    const std::string latin1 = "f\xFCr.glb";
    EXPECT_EQ(os::to_utf8(os::to_path(latin1)), latin1);
}

TEST(Folders, AUniqueOneIsPrivateAndThePathIsSearched) {
    EXPECT_EQ(std::filesystem::status(ScratchFolder().path()).permissions(), std::filesystem::perms::owner_all);
    EXPECT_EQ(os::find_program("sh").value_or("").filename(), "sh");
}

}  // namespace
}  // namespace floof::test
