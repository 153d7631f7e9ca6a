#include <gtest/gtest.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <random>
#include <thread>

#include "os/process.h"
#include "os/start_up.h"
#include "output/frame_sink.h"
#include "support/child_process.h"
#include "support/errors.h"
#include "support/eventually.h"
#include "support/ffmpeg.h"

namespace floof {
namespace {

/// Takes that end badly, in both formats. Their pictures are noise, so that each takes room.
class BrokenTake : public testing::TestWithParam<const char*> {
protected:
    BrokenTake() { test::output_of({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=20", sound}); }

    std::unique_ptr<FrameSink> open() const { return open_sink(file, {.frame_rate = 10, .sound_file = sound}); }

    void record(FrameSink& sink, int count) {
        for (const int end = written + count; written < end; ++written) {
            Image noise = Image::blank(32, 32);
            std::ranges::generate(noise.rgba, std::ref(random));
            sink.write({std::make_shared<Image>(std::move(noise)), written / 10.0});
        }
    }

    static int frames_in(const std::string& take) {
        os::Process prober({.words = {"ffprobe", "-v", "quiet", "-select_streams", "v", "-count_frames",
                                      "-show_entries", "stream=nb_read_frames", "-of", "csv=p=0", take},
                            .streams = os::Streams::kPipeOutput});
        std::string text(16, '\0');
        prober.pipe().read(std::as_writable_bytes(std::span(text)));
        return std::atoi(text.c_str());
    }

    const test::ScratchFolder folder;
    const std::string file = folder / GetParam();
    const std::string sound = folder / "voice.wav";
    std::minstd_rand random;
    int written = 0;
};

INSTANTIATE_TEST_SUITE_P(Recording, BrokenTake, testing::Values("take.mov", "take.webm"));

TEST_P(BrokenTake, AllThatFittedPlaysAndTheLimitIsNamed) {
    constexpr int kFrames = 100;
    const auto whole = open();
    record(*whole, kFrames);
    whole->finish();
    ASSERT_EQ(frames_in(file), kFrames);

    os::prepare_process();
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit half{std::filesystem::file_size(file) / 2, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &half);
    std::string message;
    try {
        const auto sink = open();
        record(*sink, kFrames);
        sink->finish();
    } catch (const Error& error) {
        message = error.what();
    }
    setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_NE(message.find("size limit"), std::string::npos) << message;
    EXPECT_EQ(message.find("disk"), std::string::npos) << message;
    EXPECT_NEAR(frames_in(file), kFrames / 2.0, 6);
}

TEST_P(BrokenTake, AFullDiskIsNamed) {
    std::filesystem::create_symlink("/dev/full", file);
    const auto sink = open();
    EXPECT_TRUE(test::fails_with(
        [&] {
            record(*sink, 3);
            sink->finish();
        },
        {GetParam(), "the disk is full", "Nothing could be saved"}));
}

TEST_P(BrokenTake, ItPlaysWhileItIsWrittenAndAfterItsEncoderIsKilled) {
    const auto sink = open_sink(file, {.frame_rate = 10});
    const int encoder = test::child_id();
    ASSERT_GT(encoder, 0);
    record(*sink, 30 + static_cast<int>(std::thread::hardware_concurrency()));  // ProRes may hold one for each core.
    ASSERT_TRUE(test::eventually([&] { return frames_in(file) >= 24; })) << "as a power cut would leave it";
    kill(encoder, SIGKILL);
    EXPECT_TRUE(test::fails_with([&] { sink->finish(); }, {"ended from outside"}));
    EXPECT_GE(frames_in(file), 24);
}

}  // namespace
}  // namespace floof
