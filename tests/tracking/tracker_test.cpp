#include "tracking/tracker.h"

#include <gtest/gtest.h>

#include "support/errors.h"
#include "tracking/face_frame_json.h"
#include "tracking/fixtures.h"

namespace floof::test {
namespace {

/// A raw face that nods and talks, for `frames` frames; then it ends, or fails.
class ScriptedSource final : public FaceSource {
public:
    explicit ScriptedSource(int frames, bool fails = false) : frames_(frames), fails_(fails) {}

    SourceInfo info() const override { return {.description = "script"}; }
    Image preview() const override { return Image::blank(2, 2); }
    void rewind() override { next_ = 0; }

    std::optional<FaceFrame> next() override {
        if (next_ == frames_) {
            return fails_ ? throw Error("the cable came out") : std::optional<FaceFrame>();
        }
        FaceFrame face{.time = next_ / 30.0, .found = true, .head = {8, next_ % 7 * 1.0F, 0}};
        face.shapes[Shape::kJawOpen] = next_++ % 5 * 0.125F;
        return face;
    }

private:
    int frames_;
    bool fails_;
    int next_ = 0;
};

std::vector<FaceFrame> take_frames(Tracker& tracker, std::size_t most = 10000) {
    std::vector<FaceFrame> faces;
    for (std::optional<TrackedFrame> frame; faces.size() < most && (frame = tracker.take());) {
        faces.push_back(frame->face);
    }
    return faces;
}

}  // namespace

TEST(Tracker, GivesEveryFrameAndThenTheFailure) {
    Tracker tracker(std::make_unique<ScriptedSource>(40, true));
    EXPECT_EQ(take_frames(tracker, 40).back().frame, 39);
    EXPECT_TRUE(fails_with([&] { tracker.take(); }, {"cable"}));
    EXPECT_TRUE(fails_with([&] { tracker.try_take(); }, {"cable"}));
}

TEST(Tracker, RawAndCalibratedRecordingsReplayAlike) {
    const ScratchFolder folder;
    Tracker direct(std::make_unique<ScriptedSource>(60));
    const std::vector<FaceFrame> expected = take_frames(direct);
    EXPECT_TRUE(direct.finished());
    EXPECT_LT(expected.back().head.yaw, 4);
    for (const bool raw : {false, true}) {
        Tracker recorder(std::make_unique<ScriptedSource>(60), {.raw = raw});
        std::string text;
        for (const FaceFrame& face : take_frames(recorder)) {
            text += format_face_line(face, {.raw = recorder.gives_raw_frames()});
        }
        Tracker player(open_face_source(folder.write("take.jsonl", text).string()));
        const std::vector<FaceFrame> replayed = take_frames(player);
        ASSERT_EQ(replayed.size(), expected.size());
        for (std::size_t frame = 0; frame < expected.size(); ++frame) {
            ASSERT_NEAR(replayed[frame].head.yaw, expected[frame].head.yaw, 0.01) << raw;
            ASSERT_NEAR(replayed[frame].shapes[Shape::kJawOpen], expected[frame].shapes[Shape::kJawOpen], 0.001) << raw;
        }
    }
}

TEST(Tracker, LoopsWithRisingTime) {
    Tracker tracker(std::make_unique<ScriptedSource>(4), {.loop = true, .raw = true});
    const FaceFrame face = take_frames(tracker, 10).back();
    EXPECT_EQ(face.frame, 9);
    EXPECT_NEAR(face.time, 0.3, 1e-9);
    EXPECT_EQ(face.head.pitch, 1);
}

TEST(Tracker, LivePlaybackDoesNotRunAheadOfTheClock) {
    const auto start = std::chrono::steady_clock::now();
    Tracker tracker(open_face_source("demo"), {.delivery = Delivery::kNewestOnly});
    const FaceFrame face = take_frames(tracker, 4).back();
    EXPECT_GE(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(), face.time - 1e-6);
    tracker.stop();
    EXPECT_LE(take_frames(tracker).size(), 1U);
}

TEST(Tracker, TakesSettingsAndCalibratesWhileRunning) {
    Calibration learned;
    Tracker tracker(
        std::make_unique<ScriptedSource>(1000),
        {.calibration = default_calibration(), .on_calibrated = [&](const Calibration& done) { learned = done; }});
    EXPECT_NEAR(take_frames(tracker, 5).back().head.yaw, 8, 0.01);
    tracker.set_settings({.mirror = true});
    EXPECT_NEAR(take_frames(tracker, 5).back().head.yaw, -8, 0.01);
    tracker.calibrate();
    EXPECT_TRUE(tracker.status().calibration_progress);
    EXPECT_NEAR(take_frames(tracker, 90).back().head.yaw, 0, 0.1);
    EXPECT_FALSE(tracker.status().calibration_progress);
    EXPECT_TRUE(take_frames(tracker, 1).back().found);
    EXPECT_EQ(learned.head.yaw, 8);
}

TEST(Tracker, ARecordingAndACalibrationEndWithTheSource) {
    const ScratchFolder folder;
    Tracker tracker(std::make_unique<ScriptedSource>(10));
    tracker.record_to(folder / "take.jsonl");
    std::future<std::string> verdict = tracker.calibrate();
    take_frames(tracker);
    const auto expect_idle = [&](std::string_view reason) {
        const TrackerStatus status = tracker.status();
        EXPECT_FALSE(status.recorded_seconds);
        EXPECT_FALSE(status.calibration_progress);
        EXPECT_NE(status.recording_failure.find(reason), std::string::npos) << status.recording_failure;
        ASSERT_EQ(verdict.wait_for(std::chrono::seconds(0)), std::future_status::ready);
        EXPECT_THROW(verdict.get(), std::future_error);
    };
    expect_idle("ended the recording");

    tracker.record_to(folder / "late.jsonl");
    verdict = tracker.calibrate();
    expect_idle("nothing to record");
    tracker.record_to({});
    EXPECT_EQ(tracker.status().recording_failure, "");
}

TEST(Tracker, PlayedLiveAPauseKeepsItsTimeAndHasFramesForTheVoice) {
    const ScratchFolder folder;
    const std::string take =
        folder.write("take.jsonl", "{\"time\": 0, \"found\": true}\n{\"time\": 590, \"found\": true}").string();
    Tracker tracker(open_face_source(take), {.delivery = Delivery::kNewestOnly});
    const FaceFrame face = take_frames(tracker, 3).back();
    EXPECT_FALSE(face.found);
    EXPECT_NEAR(face.time, static_cast<double>(face.frame) / 30, 1e-6);
}

TEST(Tracker, ShowsThePictureOnlyWhileAsked) {
    Tracker tracker(std::make_unique<ScriptedSource>(1000));
    take_frames(tracker, 5);
    EXPECT_FALSE(tracker.take_preview());
    tracker.set_preview_enabled(true);
    take_frames(tracker, 5);
    EXPECT_TRUE(tracker.take_preview());
    take_frames(tracker, 5);
    tracker.set_preview_enabled(false);
    EXPECT_FALSE(tracker.take_preview());
}

}  // namespace floof::test
