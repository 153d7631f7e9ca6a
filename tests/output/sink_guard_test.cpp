#include "output/sink_guard.h"

#include <gtest/gtest.h>

#include "core/output_guard.h"
#include "support/errors.h"
#include "support/folders.h"
#include "support/system.h"

namespace floof::test {
namespace fs = std::filesystem;

class SinkGuard : public testing::Test {
protected:
    SinkGuard() { start_output_guard(); }
    ~SinkGuard() override { stop_output_guard(); }

    std::string at(std::string_view name) const { return (folder_ / name).string(); }

    static testing::AssertionResult refuses(const std::vector<std::string>& specs, std::string_view words,
                                            std::optional<std::int64_t> frames = std::nullopt) {
        return fails_with([&] { guard_sinks(specs, frames); }, {words});
    }

    ScratchFolder folder_;
};

TEST_F(SinkGuard, ASequenceIsRefusedOnlyIfItWouldReachAnInput) {
    note_input(folder_.write("take2/fox_0073.png", "mine"));
    folder_.write("take2/fox_0072.png", "an earlier frame");
    EXPECT_TRUE(refuses({at("take2/fox_%04d.png")}, "fox_0073.png"));
    EXPECT_TRUE(refuses({at("take2/fox_00%d.png")}, "fox_0073.png", 74));
    EXPECT_TRUE(refuses({at("take%d/fox_0073.png")}, "fox_0073.png"));
    guard_sinks({at("take2/fox_%04d.png")}, 73);
    guard_sinks({at("take2/fox_%03d.png")}, std::nullopt);

    FLOOF_SKIP_WITHOUT_LINKS();
    fs::create_symlink("take2/fox_0073.png", folder_ / "517.png");
    EXPECT_TRUE(refuses({at("%d.png")}, "517.png"));
}

TEST_F(SinkGuard, NoSinkReplacesAnotherSinksBackgroundOrSound) {
    const std::string room = folder_.write("room.png", "a picture").string();
    const std::string song = folder_.write("song.webm", "a sound").string();
    EXPECT_TRUE(refuses({"snapshot:" + room + ",background=" + room}, "never replaced"));
    EXPECT_TRUE(refuses({"snapshot:" + room, "null,background=" + room}, "never replaced"));
    EXPECT_TRUE(refuses({song, at("a.mov,sound=") + song}, "never replaced"));
    guard_sinks({"snapshot:" + room, song}, std::nullopt);
}

TEST_F(SinkGuard, TwoSinksNeverShareAFileThroughALink) {
    FLOOF_SKIP_WITHOUT_LINKS();
    fs::create_directory_symlink("out", folder_ / "linked");
    EXPECT_TRUE(refuses({at("out/a.mov"), at("linked/a.mov")}, "twice"));
    EXPECT_TRUE(refuses({at("out/%04d.png"), "snapshot:" + at("linked/0042.png")}, "twice"));
}

TEST_F(SinkGuard, TwoSinksNeverShareAFile) {
    EXPECT_TRUE(refuses({at("out/%04d.png"), at("out/%d.png")}, "twice"));
    EXPECT_TRUE(refuses({at("out/7%d.png"), at("out/%d.png")}, "twice"));
    fs::create_hard_link(folder_.write("a.mov", "a take"), folder_ / "b.mov");
    EXPECT_TRUE(refuses({at("a.mov"), at("b.mov")}, "twice"));

    guard_sinks({at("out/%04d.png"), at("out/%d.png")}, 1000);
    guard_sinks({at("out/%04d.png"), at("out/b%04d.png"), "snapshot:" + at("out/42.png")}, std::nullopt);
    EXPECT_FALSE(fs::exists(folder_ / "out"));
}

}  // namespace floof::test
