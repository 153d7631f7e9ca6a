#include <algorithm>

#include "core/files.h"
#include "sound/microphone.h"
#include "sound/sound_file.h"
#include "sound/tone.h"
#include "support/errors.h"
#include "support/eventually.h"
#include "support/ffmpeg.h"
#include "support/scoped_variable.h"

namespace floof::test {
namespace {

TEST(SoundFile, GivesOneChannelAtFloofsRate) {
    const ScratchFolder folder;
    run_ffmpeg(folder, kTone + "'file:-a %d; tone.flac'");
    SoundFile file(folder / "-a %d; tone.flac");
    std::vector<float> samples(kSampleRate);
    ASSERT_NEAR(file.read(samples), kSampleRate / 4.0, 2);
    for (std::size_t sample = 100; sample < 11000; ++sample) {
        ASSERT_NEAR(samples[sample], tone_at(sample), 0.01) << sample;
    }
    EXPECT_EQ(file.read(samples), 0);
}

/// Of a clip whose sound is a tone of 0.25 s and another after it, with its times changed by `filter`.
std::vector<float> sound_of_clip(const std::string& filter, double picture_start = 0) {
    const ScratchFolder folder;
    run_ffmpeg(folder, fmt::format("-itsoffset {} -f lavfi -i color=s=16x16:r=50:d=0.1 -f lavfi -i "
                                   "aevalsrc=0.5:s=48000:n=1200:d=0.5 -af \"asetpts='{}'\" -vsync passthrough "
                                   "-c:v mjpeg -c:a pcm_s16le clip.mkv",
                                   picture_start, filter));
    std::vector<float> samples(std::size_t{10} * kSampleRate);
    samples.resize(SoundFile(folder / "clip.mkv").read(samples));
    return samples;
}

TEST(SoundFile, KeepsPausesAndClosesUpHugeGaps) {
    const std::vector<float> paused = sound_of_clip("PTS+gte(T,0.25)*4/TB");
    ASSERT_NEAR(paused.size(), 4.5 * kSampleRate, 100);
    EXPECT_NEAR(paused[kSampleRate * 42 / 10], 0, 0.01);
    EXPECT_NEAR(paused[kSampleRate * 43 / 10], 0.5, 0.01);
    EXPECT_NEAR(sound_of_clip("PTS+gte(T,0.25)*7200/TB").size(), 0.5 * kSampleRate, 100);
    EXPECT_NEAR(sound_of_clip("PTS+7200/TB").size(), 0.5 * kSampleRate, 100);
}

TEST(SoundFile, OfAClipStartsAtItsFirstPicture) {
    EXPECT_NEAR(sound_of_clip("PTS", 0.2).size(), 0.3 * kSampleRate, 100);
}

TEST(SoundFile, GoesOnWhereTwoClipsWereJoined) {
    const ScratchFolder folder;
    run_ffmpeg(folder, "-f lavfi -i sine=d=1.2:r=48000 -c:a mp2 one.ts");
    const std::string one = read_file(folder / "one.ts", 1U << 20U);
    std::vector<float> samples(std::size_t{10} * kSampleRate);
    EXPECT_NEAR(SoundFile(folder.write("two.ts", one + one)).read(samples), 2.4 * kSampleRate, 0.1 * kSampleRate);
}

TEST(SoundFile, ReadsLessCommonFormats) {
    const ScratchFolder folder;
    run_ffmpeg(folder, "-f lavfi -i sine=d=0.5:r=48000 tone.tta");
    std::vector<float> samples(kSampleRate);
    EXPECT_NEAR(SoundFile(folder / "tone.tta").read(samples), 0.5 * kSampleRate, 100);
}

TEST(SoundFile, ExplainsWhatItCannotRead) {
    const ScratchFolder folder;
    run_ffmpeg(folder, kTone + "-f lavfi -i color=s=16x16:d=0.1 -map 0 tone.wav -map 1 mute.avi");
    folder.write("list.wav", "ffconcat version 1.0\nfile tone.wav\n");
    EXPECT_TRUE(fails_with([&] { SoundFile(folder / "mute.avi"); }, {"mute.avi", "has no sound"}));
    EXPECT_TRUE(fails_with([&] { SoundFile(folder / "list.wav"); }, {"list.wav", "has no sound"}));
    EXPECT_TRUE(fails_with([&] { SoundFile(folder / "absent.wav"); }, {"absent.wav"}));
    const ScopedVariable no_programs("PATH", folder.path().string());
    EXPECT_TRUE(fails_with([&] { SoundFile(folder / "tone.wav"); }, {"tone.wav", "install"}));
}

TEST(Microphone, AFileStandsInAndRepeatsUntilItIsRemoved) {
    const ScratchFolder folder;
    run_ffmpeg(folder, kTone + "-ar 48000 tone.wav");
    const ScopedVariable stand_in("FLOOF_MICROPHONE_FILE", (folder / "tone.wav").string());
    const std::unique_ptr<Microphone> microphone = open_microphone();
    std::vector<float> heard;
    ASSERT_TRUE(eventually([&] {
        std::ranges::copy(microphone->read(), std::back_inserter(heard));
        return heard.size() > 13000;
    }));
    EXPECT_NEAR(heard[1000], tone_at(1000), 0.01);
    EXPECT_NEAR(heard[12500], tone_at(500), 0.05);
    std::filesystem::remove(folder / "tone.wav");
    EXPECT_TRUE(fails_with([&] { microphone->read(); }, {"tone.wav"}));
}

TEST(Microphone, AMissingOneIsExplainedWithoutNoise) {
    testing::internal::CaptureStderr();
    EXPECT_TRUE(fails_with([] { open_microphone("absent"); }, {"microphone absent", "not found", "plug one in"}));
    list_microphones();
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace floof::test
