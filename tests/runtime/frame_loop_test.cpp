#include <gtest/gtest.h>

#include <atomic>
#include <future>

#include "gl/api.h"
#include "platform/headless_context.h"
#include "render/readback.h"
#include "runtime/broadcast.h"
#include "runtime/offline.h"
#include "runtime/scene_options.h"
#include "runtime/stage.h"
#include "support/errors.h"
#include "support/eventually.h"
#include "support/sinks.h"
#include "support/three_cards.h"

namespace floof {
namespace {

/// Opens and shuts its jaw on alternate frames, and then ends or fails.
class ScriptedSource final : public FaceSource {
public:
    ScriptedSource(int frames, bool then_fails) : frames_(frames), then_fails_(then_fails) {}

    SourceInfo info() const override { return {.description = "script", .calibrated = true}; }
    std::optional<FaceFrame> next() override {
        if (given_ == frames_ && then_fails_) {
            fail("the camera was unplugged");
        }
        if (given_ == frames_) {
            return std::nullopt;
        }
        FaceFrame face{.frame = given_, .time = given_ / 25.0, .found = true};
        face.shapes[Shape::kJawOpen] = static_cast<float>(given_++ % 2);
        return face;
    }

private:
    int frames_;
    bool then_fails_;
    int given_ = 0;
};

int top_row(const Image& image) {
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.pixel(x, y)[3] > 128) {
                return y;
            }
        }
    }
    return image.height;
}

class FrameLoop : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(gl::take_errors(), std::vector<std::string>()); }

    std::int64_t play_offline(int count, bool then_fails = false, const OfflineOptions& options = {}) {
        frames.clear();
        Tracker tracker(std::make_unique<ScriptedSource>(count, then_fails));
        return OfflineLoop(scene).run(
            tracker, test::sinks_calling({[&](const OutputFrame& frame) { frames.push_back(frame); }}), options);
    }

    test::ScratchFolder folder;
    Scene scene = load_scene(test::save_three_cards(folder),
                             {.settings = {"shell.layers=2", "shell.wind=1"}, .size = glm::ivec2(64, 64)});
    std::vector<OutputFrame> frames;
};

TEST_F(FrameLoop, OfflineGivesEachFaceItsOwnPictureAndTime) {
    ASSERT_EQ(play_offline(9), 9);
    ASSERT_EQ(frames.size(), 9U);
    for (int frame = 1; frame < 9; frame += 2) {
        EXPECT_DOUBLE_EQ(frames[frame].time, frame / 25.0);
        EXPECT_LT(top_row(*frames[frame].image) + 2, top_row(*frames[frame + 1].image)) << frame;
    }
}

TEST_F(FrameLoop, OfflineReplaysExactly) {
    play_offline(5);
    const Image first = *frames.back().image;
    play_offline(5);
    EXPECT_EQ(*frames.back().image, first);
}

TEST_F(FrameLoop, OfflineStopsAtTheLimitOrWhenAsked) {
    EXPECT_EQ(play_offline(50, false, {.frames = 3}), 3);
    EXPECT_EQ(frames.size(), 3U);
    const std::int64_t done = play_offline(50, false, {.on_frame = [](std::int64_t count) { return count < 2; }});
    EXPECT_LE(done, 2 + Readback::kCapacity);
    EXPECT_EQ(std::ssize(frames), done);
}

TEST_F(FrameLoop, OfflineKeepsTheFramesBeforeASourceFails) {
    EXPECT_TRUE(test::fails_with([&] { play_offline(4, true); }, {"unplugged"}));
    EXPECT_EQ(frames.size(), 4U);
}

TEST_F(FrameLoop, LiveKeepsToTheClock) {
    Broadcast broadcast(scene, test::sinks_calling({[&](const OutputFrame& frame) { frames.push_back(frame); }}),
                        {.budget = {.frames_per_second = 20}, .frames = 6});
    ASSERT_TRUE(test::eventually([&] { return !broadcast.status().running; }));
    broadcast.finish();
    EXPECT_EQ(broadcast.status().frames, 6);
    EXPECT_GE(frames.back().time, 5 * 0.05 - 1e-6);
}

TEST_F(FrameLoop, LiveOutlastsAStuckSinkAndAFailedSource) {
    std::promise<void> release;
    const std::shared_future<void> released = release.get_future();
    Broadcast broadcast(scene, test::sinks_calling({[&](const OutputFrame&) { released.wait(); }}), {});
    broadcast.set_tracker(std::make_shared<Tracker>(std::make_unique<ScriptedSource>(2, true),
                                                    TrackerOptions{.delivery = Delivery::kNewestOnly}));
    EXPECT_TRUE(test::eventually([&] { return broadcast.status().source_ended; }));
    const BroadcastStatus then = broadcast.status();
    EXPECT_EQ(then.source_failure, "the camera was unplugged");
    EXPECT_FALSE(then.face.found);
    EXPECT_TRUE(test::eventually([&] { return broadcast.status().frames > then.frames + 5; }));
    release.set_value();
}

TEST_F(FrameLoop, LiveReadsAPictureBackOnlyWhileASinkWantsItsPixels) {
    struct TextureSink final : FrameSink {
        std::string description() const override { return "textures"; }
        bool wants_pixels() const override { return false; }
        void take_texture(unsigned picture) override { textures += picture != 0 ? 1 : 0; }
        void write(const OutputFrame& frame) override { ++(frame.image ? with_pixels : without_pixels); }

        std::atomic<int> textures = 0;
        std::atomic<int> with_pixels = 0;
        std::atomic<int> without_pixels = 0;
    };
    auto owned = std::make_unique<TextureSink>();
    const TextureSink& sink = *owned;
    std::vector<std::unique_ptr<FrameSink>> sinks;
    sinks.push_back(std::move(owned));
    std::atomic<int> width = 0;
    Broadcast broadcast(scene, std::move(sinks), {});
    ASSERT_TRUE(test::eventually([&] { return sink.without_pixels > 3; }));
    EXPECT_GT(sink.textures, 3);
    EXPECT_EQ(sink.with_pixels, 0);

    broadcast.sinks().add(
        std::move(test::sinks_calling({[&](const OutputFrame& frame) { width = frame.image->width; }})[0]));
    EXPECT_TRUE(test::eventually([&] { return width == 64 && sink.with_pixels > 0; }));
}

TEST_F(FrameLoop, ASteadyStreamUsesTheSameFewImages) {
    const HeadlessContext context;
    Stage stage(scene);
    std::set<const Image*> images;
    std::vector<std::unique_ptr<Image>> others;  // They would take the place of an image that had been freed.
    for (int frame = 0; frame < 6; ++frame) {
        stage.draw({}, frame / 30.0);
        images.insert(stage.take().image.get());
        others.push_back(std::make_unique<Image>());
    }
    EXPECT_EQ(images.size(), 1);
    EXPECT_GT(stage.gpu_milliseconds(), 0.0);
}

TEST_F(FrameLoop, LiveShowsAChangedScene) {
    std::atomic<int> width = 0;
    Broadcast broadcast(scene, test::sinks_calling({[&](const OutputFrame& frame) { width = frame.image->width; }}),
                        {});
    ASSERT_TRUE(test::eventually([&] { return width == 64; }));
    scene.view.width = 40;
    broadcast.inbox().post(scene);
    EXPECT_TRUE(test::eventually([&] { return width == 40; }));
    broadcast.inbox().post(load_scene((folder / "cards.glb").string(), {.size = glm::ivec2(24, 24)}));
    EXPECT_TRUE(test::eventually([&] { return width == 24; }));
}

}  // namespace
}  // namespace floof
