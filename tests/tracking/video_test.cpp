#include "tracking/video/video.h"

#include <gtest/gtest.h>

#include <thread>

#include "core/files.h"
#include "support/errors.h"
#include "tracking/fixtures.h"

namespace floof::test {
namespace {

/// Twenty frames at ten a second: red, with a blue top left corner.
constexpr std::string_view kCornerClip =
    "-f lavfi -i color=red:s=64x48:r=10:d=2,drawbox=w=16:h=16:c=blue:t=fill,noise=c0s=20:c0f=t";

std::vector<double> frame_times(Video& video) {
    std::vector<double> times;
    while (const std::optional<VideoFrame> frame = video.read()) {
        times.push_back(frame->time);
    }
    return times;
}

/// A driver that has `queued` old frames, then makes `fresh` more, and is then unplugged. A pixel holds the number.
class FakeCamera final : public Capture {
public:
    FakeCamera(int queued, int fresh) : queued_(queued), total_(queued + fresh) {}

    bool open_clip(const std::filesystem::path&) override { return false; }
    bool open_camera(const std::string&, const CameraMode&) override { return true; }
    bool grab() override {
        if (++number_ > queued_) {
            std::this_thread::sleep_for(std::chrono::milliseconds(150));
        }
        return number_ <= total_;
    }
    Picture decode() override { return {&number_, 1, 1, 3}; }
    double frame_rate() const override { return 1; }
    double frame_count() const override { return 0; }
    double seconds() const override { return 0; }

private:
    int queued_;
    int total_;
    std::uint8_t number_ = 0;
};

}  // namespace

TEST(Clip, GivesEveryFrameWithItsTimeUnderAnyName) {
    const ScratchFolder folder;
    run_ffmpeg(folder, fmt::format("{} clip.mp4", kCornerClip));
    std::filesystem::rename(folder / "clip.mp4", folder / "Füchsin 狐 100%d.mp4");
    const std::unique_ptr<Video> clip = open_clip(folder / "Füchsin 狐 100%d.mp4");
    EXPECT_EQ(clip->info().frame_count, 20);
    EXPECT_EQ(clip->info().frame_rate, 10);
    const std::vector<double> times = frame_times(*clip);
    ASSERT_EQ(times.size(), 20U);
    EXPECT_NEAR(times.back(), 1.9, 1e-6);
    clip->rewind();
    EXPECT_EQ(frame_times(*clip), times);
}

TEST(Clip, APauseKeepsItsTimeAndLeavesTheRateAlone) {
    const ScratchFolder folder;
    for (const char* name : {"paused.mp4", "paused.mkv"}) {
        run_ffmpeg(folder,
                   fmt::format("{} -vf \"setpts='PTS+gte(N,5)*40/TB'\" -vsync passthrough {}", kCornerClip, name));
        const std::unique_ptr<Video> clip = open_clip(folder / name);
        EXPECT_NEAR(clip->info().frame_rate, 10, 1e-6) << name;
        const std::vector<double> times = frame_times(*clip);
        ASSERT_EQ(times.size(), 20U);
        EXPECT_NEAR(times[5], 40.5, 1e-6) << name;
        EXPECT_NEAR(times.back(), 41.9, 1e-6) << name;
    }
}

TEST(Clip, APhonesClipIsTurnedUpright) {
    const ScratchFolder folder;
    run_ffmpeg(folder, fmt::format("{} flat.mp4", kCornerClip));
    // The first row of the track's matrix, then the second: a quarter turn clockwise.
    using namespace std::string_view_literals;
    std::string bytes = read_file(folder / "flat.mp4", 1U << 20U);
    bytes.replace(bytes.find("tkhd") + 44, 20, "\0\0\0\0\0\1\0\0\0\0\0\0\xFF\xFF\0\0\0\0\0\0"sv);
    const std::unique_ptr<Video> clip = open_clip(folder.write("turned.mp4", bytes));
    const Picture picture = clip->read()->picture;
    ASSERT_EQ(picture.width, 48);
    EXPECT_GT(picture.pixel(42, 5)[0], 200);
    EXPECT_GT(picture.pixel(5, 58)[2], 200);
}

TEST(Clip, WhatIsNotAVideoGetsOneErrorAndNoNoise) {
    const ScratchFolder folder;
    run_ffmpeg(folder, fmt::format("{} real.mkv -frames 1 still.png", kCornerClip));
    std::string prose;
    for (int line = 0; line < 500; ++line) {
        prose += "FFmpeg would draw this as a terminal.\n";
    }
    testing::internal::CaptureStderr();
    for (const std::filesystem::path& path :
         {folder.write("notes.txt", prose), folder.write("notes.mp4", prose), folder / "still.png",
          folder.write("list.mp4", "ffconcat version 1.0\nfile real.mkv\n")}) {
        EXPECT_TRUE(fails_with([&] { open_clip(path); }, {path.string(), "not a video"}));
    }
    EXPECT_TRUE(fails_with([&] { open_clip(folder.write("empty.mp4", "")); }, {"empty.mp4", "is empty"}));
    EXPECT_TRUE(fails_with([&] { open_clip(folder.path()); }, {"a folder"}));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Clip, OneThatIsCutShortFailsWhereItEnds) {
    const ScratchFolder folder;
    run_ffmpeg(folder,
               fmt::format("{} -g 1 -movflags faststart a.mp4 -g 1 a.mkv -c:v mjpeg -q:v 1 a.avi", kCornerClip));
    for (const char* name : {"a.mp4", "a.mkv", "a.avi"}) {
        EXPECT_EQ(frame_times(*open_clip(folder / name)).size(), 20U) << name;
        std::filesystem::resize_file(folder / name, std::filesystem::file_size(folder / name) * 3 / 4);
        EXPECT_TRUE(fails_with([&] { frame_times(*open_clip(folder / name)); }, {name, "seconds", "copy it again"}));
    }
}

TEST(Clip, AnMpegThatStopsWithinAPacketGetsAWarning) {
    const ScratchFolder folder;
    run_ffmpeg(folder, fmt::format("{} -r 25 -q:v 1 a.mpg -r 25 -q:v 1 a.vob", kCornerClip));
    for (const char* name : {"a.mpg", "a.vob"}) {
        const auto messages = [&] {
            testing::internal::CaptureStderr();
            open_clip(folder / name);
            return testing::internal::GetCapturedStderr();
        };
        EXPECT_EQ(messages(), "");
        std::filesystem::resize_file(folder / name, std::filesystem::file_size(folder / name) - 3000);
        EXPECT_NE(messages().find("cut short"), std::string::npos) << name;
    }
}

TEST(Clip, OneThatWasWrittenToAPipeIsWhole) {
    const ScratchFolder folder;
    run_ffmpeg(folder, fmt::format("{} -f lavfi -i sine=d=4 -c:v mjpeg -c:a pcm_s16le whole.mkv", kCornerClip));
    for (const char* format : {"matroska", "avi"}) {
        folder.write(fmt::format("piped.{}", format),
                     run_ffmpeg(folder, fmt::format("-i whole.mkv -c copy -f {} -", format)));
        EXPECT_EQ(frame_times(*open_clip(folder / fmt::format("piped.{}", format))).size(), 20U) << format;
    }
}

TEST(Clip, SoundMayOutlastThePicture) {
    const ScratchFolder folder;
    run_ffmpeg(folder, fmt::format("{} -f lavfi -i sine=d=4 -c:a pcm_s16le a.mkv", kCornerClip));
    EXPECT_EQ(frame_times(*open_clip(folder / "a.mkv")).size(), 20U);
}

TEST(Camera, SkipsQueuedFramesAndReportsBeingUnplugged) {
    const std::unique_ptr<Video> camera = read_live(std::make_unique<FakeCamera>(3, 2), "camera 0 (Fake)");
    EXPECT_TRUE(camera->info().live);
    const VideoFrame first = *camera->read();
    EXPECT_EQ(first.picture.pixels[0], 4);
    EXPECT_EQ(first.time, 0);
    const VideoFrame second = *camera->read();
    EXPECT_EQ(second.picture.pixels[0], 5);
    EXPECT_GT(second.captured, first.captured);
    EXPECT_TRUE(fails_with([&] { camera->read(); }, {"camera 0 (Fake)", "cable"}));
}

TEST(CameraMode, IsReadWholeOrByHalves) {
    EXPECT_EQ(format_camera_mode(parse_camera_mode("1280X720@60")), "1280x720@60");
    EXPECT_EQ(format_camera_mode(parse_camera_mode("1280x720")), "1280x720@30");
    EXPECT_EQ(format_camera_mode(parse_camera_mode("@60")), "640x480@60");
    for (const char* bad : {"", "@", "60", "1280x", "1280x720@", "1280x720@0", "0x720", "9x9x9", "1x1@999", "hd"}) {
        EXPECT_TRUE(fails_with([&] { parse_camera_mode(bad); }, {"not a camera mode", "1280x720@60"})) << bad;
    }
}

TEST(CameraMode, PoorOnesAreOfferedOnlyForWantOfBetter) {
    using Modes = std::vector<CameraMode>;
    EXPECT_EQ(worth_offering({{1280, 720, 60}, {160, 120, 30}, {640, 480, 30}, {1280, 720, 5}, {640, 480, 30}}),
              (Modes{{640, 480, 30}, {1280, 720, 60}}));
    EXPECT_EQ(worth_offering({{320, 240, 15}}), (Modes{{320, 240, 15}}));
}

TEST(Camera, IsKnownAgainByItsName) {
    const CameraInfo known{2, "Webcam"};
    EXPECT_EQ(find_camera_again(known, {{2, "Floof"}, {4, "Webcam"}}), 4);
    EXPECT_EQ(find_camera_again(known, {{0, "Webcam"}, {2, "Webcam"}, {4, "Webcam"}}), 2);
    EXPECT_TRUE(fails_with([&] { find_camera_again(known, {{2, "Floof"}}); }, {"Webcam", "unplugged"}));
}

}  // namespace floof::test
