#include <fmt/core.h>
#include <gtest/gtest.h>

#include "sound/tone.h"
#include "support/ffmpeg.h"
#include "support/scoped_variable.h"

namespace floof::test {
namespace {

TEST(Microphone, ReadsThroughAlsa) {
    const ScratchFolder folder;
    run_ffmpeg(folder, kTone + "-ar 48000 -ac 1 -af apad=whole_dur=2 -f s16le tone.raw");
    folder.write(".asoundrc", fmt::format(R"(pcm.taped {{ type file slave.pcm null file "/dev/null" infile "{}" }})",
                                          (folder / "tone.raw").string()));
    const ScopedVariable home("HOME", folder.path().string());
    const std::unique_ptr<Microphone> microphone = open_microphone("taped");
    const std::vector<float> heard = microphone->read();
    ASSERT_GT(heard.size(), 1000);
    EXPECT_NEAR(heard[1000], tone_at(1000), 0.01);
}

TEST(Microphone, ASoundServersAreListedByTheirNames) {
    const ScratchFolder folder;
    const std::filesystem::path program = folder.write("pactl", R"(#!/bin/sh
printf 'Source #0\n\tName: out.monitor\n\tDescription: Monitor of Speakers\n\tProperties:\n\t\tName: other\n'
printf 'Source #1\n\tState: RUNNING\n\tName: usb-Desk_Mic-00.mono\n\tDescription: Desk Mic: USB\n'
)");
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    const ScopedVariable path("PATH", folder.path().string() + ":/usr/bin:/bin");
    const std::vector<MicrophoneInfo> microphones = list_microphones();
    ASSERT_EQ(microphones.size(), 2U);
    EXPECT_EQ(microphones[0].name, "pulse:usb-Desk_Mic-00.mono");
    EXPECT_EQ(microphones[0].description, "Desk Mic: USB");
    EXPECT_EQ(microphones[1].name, "pulse:out.monitor");
}

}  // namespace
}  // namespace floof::test
