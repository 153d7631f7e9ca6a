#include <gtest/gtest.h>

#include <csignal>

#include "core/error.h"
#include "folder/load_avatar.h"
#include "support/child_process.h"
#include "support/errors.h"
#include "support/folders.h"

namespace floof::test {
namespace {

/// Its draft is far larger than a pipe, so the reader cannot end before the import has heard from it.
std::string write_large_obj(const ScratchFolder& folder) {
    std::string text;
    for (int triangle = 0; triangle < 5000; ++triangle) {
        text += fmt::format("v {0} 0 0\nv {0} 1 0\nv {0} 0 1\nf -3 -2 -1\n", triangle);
    }
    return folder.write("large.obj", text).string();
}

TEST(Isolation, TurnsACrashIntoAnError) {
    const ScratchFolder folder;
    const auto crash = [](float /*done*/, std::string_view /*step*/) {
        if (const int reader = child_id()) {
            kill(reader, SIGSEGV);
        }
    };
    EXPECT_TRUE(fails_with([&] { load_avatar(write_large_obj(folder), crash); }, {"large.obj", "crashed"}));
}

TEST(Isolation, BlamesMemoryForAReaderThatTheSystemKills) {
    const ScratchFolder folder;
    const auto end_by_force = [](float /*done*/, std::string_view /*step*/) {
        if (const int reader = child_id()) {
            kill(reader, SIGKILL);
        }
    };
    EXPECT_TRUE(
        fails_with([&] { load_avatar(write_large_obj(folder), end_by_force); }, {"large.obj", "memory runs out"}));
}

TEST(Isolation, CancelEndsAReaderThatSaysNothing) {
    const ScratchFolder folder;
    int reader = 0;
    int reports = 0;
    // More reports than the bytes already in the pipe could cause.
    const auto freeze_then_cancel = [&](float /*done*/, std::string_view /*step*/) {
        if (reader == 0) {
            reader = child_id();
            if (reader != 0) {
                kill(reader, SIGSTOP);
            }
        }
        if (reader != 0 && ++reports == 6) {
            fail("cancelled");
        }
    };
    EXPECT_TRUE(fails_with([&] { load_avatar(write_large_obj(folder), freeze_then_cancel); }, {"cancelled"}));
    EXPECT_NE(reader, 0);
    EXPECT_EQ(child_id(), 0);
}

}  // namespace
}  // namespace floof::test
