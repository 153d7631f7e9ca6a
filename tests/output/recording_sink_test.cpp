#include <gtest/gtest.h>

#include "output/frame_sink.h"
#include "support/ffmpeg.h"

namespace floof {
namespace {

using test::output_of;

class LiveRecording : public testing::Test {
protected:
    std::string frames(const std::string& entries) const {
        return output_of(
            {"ffprobe", "-v", "error", "-select_streams", "v", "-show_entries", entries, "-of", "csv=p=0", file});
    }

    const test::ScratchFolder folder;
    const std::string file = (folder / "take.mov").string();
    const std::shared_ptr<const Image> picture = std::make_shared<Image>(Image::blank(32, 16));
};

TEST_F(LiveRecording, MissedFramesLeaveGapsAndANewSizeIsFitted) {
    const auto sink = open_sink(file, {.frame_rate = 10, .live = true});
    for (const double time : {7.0, 7.11, 7.14, 7.58}) {
        sink->write({picture, time});
    }
    sink->write({std::make_shared<Image>(Image::blank(50, 50)), 7.7});
    sink->finish();
    EXPECT_EQ(frames("frame=pts_time,width"), "0.000000,32\n0.100000,32\n0.600000,32\n0.700000,32\n");
}

TEST_F(LiveRecording, KeepsToTheClockOfAClipThatDrags) {
    const std::string sound = (folder / "clip.wav").string();
    output_of({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=1", sound});
    const auto sink =
        open_sink(file, {.frame_rate = 10, .live = true, .sound_file = sound, .sound_file_is_source = true});
    sink->write({.image = picture, .time = 0});
    sink->write({.image = picture, .time = 1, .source_time = 0.2});
    sink->write({.image = picture, .time = 2});
    sink->write({.image = picture, .time = 3, .source_time = 0.4});
    sink->finish();
    EXPECT_EQ(frames("frame=pts_time"), "0.000000\n0.200000\n");
}

TEST_F(LiveRecording, AFinishedMovHasOneIndexThatKeepsAPause) {
    const std::string sound = (folder / "voice.wav").string();
    output_of({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=1", sound});
    folder.write("take.mov", "an older take");
    const auto sink = open_sink(file, {.frame_rate = 10, .sound_file = sound});
    for (const double time : {0.0, 0.1, 30.0, 30.1}) {
        sink->write({picture, time});
    }
    EXPECT_EQ(sink->state().recorded_seconds, 30.1);
    sink->finish();
    EXPECT_EQ(frames("frame=pts_time"), "0.000000\n0.100000\n30.000000\n30.100000\n");
    // A file in fragments states no number of frames.
    EXPECT_EQ(
        output_of({"ffprobe", "-v", "error", "-show_entries", "stream=duration,nb_frames", "-of", "csv=p=0", file}),
        "30.200000,4\n30.200000,1449600\n");
}

}  // namespace
}  // namespace floof
