#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <set>
#include <thread>

#include "../nothing_lost.h"
#include "material/preset_file.h"
#include "support/errors.h"

namespace floof::test {
namespace fs = std::filesystem;
namespace {

/// Saves versions 0, 1, 0... in a child, and kills it at a random moment of a save.
void kill_while_saving(const std::function<void(int)>& save, std::mt19937& random) {
    int ends[2] = {};
    ASSERT_EQ(pipe(ends), 0);
    const int first = static_cast<int>(random() % 2);
    const pid_t child = fork();
    if (child == 0) {
        for (int version = first; write(ends[1], "x", 1) == 1; version = 1 - version) {
            save(version);
        }
        _exit(1);
    }
    close(ends[1]);
    char mark = 0;
    EXPECT_EQ(read(ends[0], &mark, 1), 1);
    const auto start = std::chrono::steady_clock::now();
    EXPECT_EQ(read(ends[0], &mark, 1), 1) << "a save after a kill failed";
    std::this_thread::sleep_for((std::chrono::steady_clock::now() - start) *
                                std::uniform_real_distribution(0.0, 2.0)(random));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    close(ends[0]);
}

/// Runs in a child, so that it may give up rights for good.
bool holds_in_child(const std::function<bool()>& check) {
    const pid_t child = fork();
    if (child == 0) {
        _exit(check() ? 0 : 1);
    }
    int status = 1;
    waitpid(child, &status, 0);
    return status == 0;
}

}  // namespace

TEST_F(NothingLost, AFolderIsOneWholeVersionAfterEveryKill) {
    std::set<int> seen;
    int cut_short = 0;
    for (int kill = 0; kill < kKills; ++kill) {
        kill_while_saving([&](int version) { save_avatar(versions_[version], folder_); }, random_);
        seen.insert(saved_version());
        cut_short += fs::exists(folder_ / ".floof-saving") ? 1 : 0;
    }
    EXPECT_EQ(seen, std::set({0, 1}));
    EXPECT_GT(cut_short, 0);
    save_avatar(versions_[0], folder_);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder_), {}), 6) << "model, preset, mask, groom, avatar, manifest";
    EXPECT_TRUE(fs::exists(folder_ / "coat.json") && fs::exists(folder_ / "mask.png"));
}

TEST_F(NothingLost, APresetIsOneWholeVersionAfterEveryKill) {
    std::set<int> seen;
    for (int kill = 0; kill < kKills; ++kill) {
        kill_while_saving([&](int version) { save_preset(versions_[version].materials[0], folder_ / "a.json"); },
                          random_);
        seen.insert(version_of(load_preset(folder_ / "a.json")));
    }
    EXPECT_EQ(seen, std::set({0, 1}));
}

TEST_F(NothingLost, AFullDiskKeepsTheOldVersionWhicheverFileMeetsIt) {
    versions_[1].source = versions_[0].source;  // The model is the largest file, and would always be the one.
    versions_[1].avatar = versions_[0].avatar;
    versions_[1].grooms[0] = std::make_shared<SurfaceGroom>(SurfaceGroom{.points = std::vector<GroomPoint>(4)});
    save_avatar(versions_[0], folder_);
    rlim_t room = 0;
    const auto is_refused = [&] {
        const rlimit limit{room, room};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &limit);
        return static_cast<bool>(fails_with([&] { save_avatar(versions_[1], folder_); }, {"saved", "free some space"}));
    };
    for (; holds_in_child(is_refused); room += 16) {
        ASSERT_EQ(saved_version(), 0) << room;
        ASSERT_FALSE(fs::exists(folder_ / ".floof-saving"));
    }
    EXPECT_GT(room, 100);
    EXPECT_EQ(saved_version(), 1);
}

TEST_F(NothingLost, AReadOnlyFolderKeepsTheOldVersion) {
    save_avatar(versions_[0], folder_);
    fs::permissions(scratch_.path(), fs::perms::others_exec | fs::perms::others_read, fs::perm_options::add);
    fs::permissions(folder_, static_cast<fs::perms>(0555));
    EXPECT_TRUE(holds_in_child([&] {
        constexpr uid_t kNobody = 65534;  // Root may write anywhere.
        return (getuid() != 0 || setuid(kNobody) == 0) &&
               fails_with([&] { save_avatar(versions_[1], folder_); }, {"saved", "Permission denied"}) &&
               fails_with([&] { save_preset(versions_[1].materials[0], folder_ / "coat.json"); },
                          {"Permission denied"});
    }));
    fs::permissions(folder_, fs::perms::owner_all);
    EXPECT_EQ(saved_version(), 0);
}

}  // namespace floof::test
