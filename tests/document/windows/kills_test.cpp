#include <set>
#include <thread>

#include "../nothing_lost.h"
#include "os/environment.h"
#include "os/folders.h"
#include "os/process.h"
#include "os/utf8.h"

namespace floof::test {

constexpr char kSaveMark = '\x01';

/// Windows cannot copy a process, so the test below starts this one as its child.
TEST_F(NothingLost, DISABLED_SavesUntilItIsKilled) {
    const std::filesystem::path folder = os::to_path(os::environment("FLOOF_TEST_FOLDER"));
    ASSERT_FALSE(folder.empty());
    for (int version = os::environment("FLOOF_TEST_VERSION") == "1" ? 1 : 0;
         std::putchar(kSaveMark) != EOF && std::fflush(stdout) == 0; version = 1 - version) {
        save_avatar(versions_[version], folder);
    }
}

TEST_F(NothingLost, AFolderIsOneWholeVersionAfterEveryKill) {
    std::set<int> seen;
    int cut_short = 0;
    for (int kill = 0; kill < kKills; ++kill) {
        std::optional<os::Process> saver(os::Command{
            .words = {os::to_utf8(os::program_path()), "--gtest_also_run_disabled_tests",
                      "--gtest_filter=*SavesUntilItIsKilled"},
            .streams = os::Streams::kPipeOutput,
            .environment = {"FLOOF_TEST_FOLDER=" + os::to_utf8(folder_), "TMP=" + os::to_utf8(scratch_.path()),
                            "FLOOF_TEST_VERSION=" + std::to_string(random_() % 2)}});
        const auto starts_a_save = [&] {
            char letter = 0;
            while (letter != kSaveMark && saver->pipe().read(std::as_writable_bytes(std::span(&letter, 1))) == 1) {
            }
            return letter == kSaveMark;
        };
        ASSERT_TRUE(starts_a_save());
        const auto start = std::chrono::steady_clock::now();
        ASSERT_TRUE(starts_a_save()) << "a save after a kill failed";
        std::this_thread::sleep_for((std::chrono::steady_clock::now() - start) *
                                    std::uniform_real_distribution(0.0, 2.0)(random_));
        saver.reset();
        seen.insert(saved_version());
        cut_short += std::filesystem::exists(folder_ / ".floof-saving") ? 1 : 0;
    }
    EXPECT_EQ(seen, std::set({0, 1}));
    EXPECT_GT(cut_short, 0);
}

}  // namespace floof::test
