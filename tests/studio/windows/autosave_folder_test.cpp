#include <gtest/gtest.h>

#include "studio/files/autosave_slot.h"

namespace floof::test {
namespace {

TEST(AutosaveFolder, IsOneThatOneDriveLeavesAlone) {
    EXPECT_TRUE(autosave_dir().generic_string().ends_with("AppData/Local/floof/autosave")) << autosave_dir();
}

}  // namespace
}  // namespace floof::test
