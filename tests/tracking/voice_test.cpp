#include "tracking/voice/voice.h"

#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "support/errors.h"
#include "support/eventually.h"
#include "support/system.h"
#include "tracking/fixtures.h"
#include "tracking/input.h"

namespace floof::test {
namespace {

float opening(const Visemes& visemes) {
    return std::accumulate(visemes.begin(), visemes.end(), 0.0F);
}

std::ptrdiff_t strongest(const Visemes& visemes) {
    return std::ranges::max_element(visemes) - visemes.begin();
}

/// Half a second of a buzz that is loudest about the formants of "father".
std::vector<float> sing(float gain) {
    std::vector<float> samples(kSampleRate / 2);
    for (int hertz = 120; hertz < 3000; hertz += 120) {
        const double level =
            1 / (1 + std::pow((hertz - 740) / 80.0, 2)) + 0.6 / (1 + std::pow((hertz - 1220) / 80.0, 2));
        for (std::size_t at = 0; at < samples.size(); ++at) {
            const double phase = 2 * std::numbers::pi * hertz * static_cast<double>(at) / kSampleRate;
            samples[at] += gain * static_cast<float>(level * std::sin(phase));
        }
    }
    return samples;
}

Visemes mouth_after(const std::vector<float>& samples, const VoiceTuning& tuning = {}) {
    LipSync lips;
    lips.hear(samples, tuning);
    return lips.visemes();
}

/// A voice from the first second to the second, in three.
std::string write_burst(const ScratchFolder& folder) {
    run_ffmpeg(folder,
               "-f lavfi -i 'aevalsrc=between(t\\,1\\,2)*0.1*(sin(4400*t)+sin(5280*t)+sin(7920*t)):d=3' burst.wav");
    return (folder / "burst.wav").string();
}

std::vector<FaceFrame> track_all(const std::string& source, TrackerOptions options, std::size_t most = 1000) {
    std::unique_ptr<FaceSource> opened = open_input(source, {}, options);
    Tracker tracker(std::move(opened), options);
    std::vector<FaceFrame> faces;
    for (std::optional<TrackedFrame> frame; faces.size() < most && (frame = tracker.take());) {
        faces.push_back(frame->face);
    }
    return faces;
}

}  // namespace

TEST(LipSync, OpensForAVoiceAtAnyLevelAboveTheGate) {
    for (const float gain : {0.02F, 0.3F}) {
        const Visemes mouth = mouth_after(sing(gain));
        EXPECT_GT(opening(mouth), 0.6F) << gain;
        EXPECT_LE(opening(mouth), 1.0001F) << gain;
        EXPECT_EQ(strongest(mouth), 0) << gain;
    }
    EXPECT_EQ(opening(mouth_after(sing(0.001F))), 0);
    EXPECT_GT(opening(mouth_after(sing(0.001F), {.gain_decibels = 26})), 0.6F);
    EXPECT_EQ(opening(mouth_after(sing(0.02F), {.gate_decibels = -25})), 0);
}

TEST(LipSync, StaysShutForHissAndAnOffset) {
    std::mt19937 random(1);
    LipSync lips;
    std::vector<float> hiss(kSampleRate / 50);
    for (int piece = 0; piece < 100; ++piece) {
        std::ranges::generate(hiss, [&] { return std::uniform_real_distribution(-0.3F, 0.3F)(random); });
        lips.hear(hiss, {});
        ASSERT_EQ(opening(lips.visemes()), 0) << piece;
    }
    EXPECT_GT(lips.decibels(), -30);
    EXPECT_EQ(opening(mouth_after(std::vector<float>(kSampleRate, 0.5F))), 0);
}

TEST(LipSync, DoesNotDependOnHowTheSoundIsCut) {
    const std::vector<float> song = sing(0.1F);
    LipSync lips;
    for (std::size_t at = 0; at < song.size(); at += 75) {
        lips.hear(std::span(song).subspan(at, 75), {});
    }
    EXPECT_EQ(lips.visemes(), mouth_after(song));
}

TEST(LipSync, TellsTheVowelsOfAManAndAWoman) {
    FLOOF_SKIP_WITHOUT_DEBIAN_TOOLS();
    const ScratchFolder folder;
    for (const char* speaker : {"es+m1", "it+f4"}) {
        const std::string command = fmt::format("espeak-ng -v {} -s 90 -w '{}' '[[a]]. [[i]]. [[u]]. [[e]]. [[o]].'",
                                                speaker, (folder / "vowels.wav").string());
        ASSERT_EQ(std::system(command.c_str()), 0);
        std::vector<Visemes> sounds;
        bool was_open = false;
        for (const FaceFrame& face : track_all("none", {.settings = {.voice = (folder / "vowels.wav").string()}})) {
            const Visemes& mouth = face.visemes.value();
            if (const bool open = opening(mouth) > 0.1F; !std::exchange(was_open, open) && open) {
                sounds.emplace_back();
            }
            if (was_open) {
                std::ranges::transform(sounds.back(), mouth, sounds.back().begin(), std::plus());
            }
        }
        std::vector<std::ptrdiff_t> heard;
        std::ranges::transform(sounds, std::back_inserter(heard), strongest);
        EXPECT_EQ(heard, (std::vector<std::ptrdiff_t>{0, 1, 2, 3, 4})) << speaker;
    }
}

TEST(LipSync, TellsSpeechFromSilenceInAGridClip) {
    FLOOF_SKIP_WITHOUT_SHARED();
    // The corpus's own word times: speech from 0.49 to 2.21 seconds.
    float in_speech = 0;
    for (const FaceFrame& face :
         track_all("none", {.settings = {.voice = (shared_dir() / "data/faces/grid_swwp2s.mpg").string()}})) {
        if (face.time < 0.45 || face.time > 2.35) {
            EXPECT_LT(opening(face.visemes.value()), 0.05F) << face.time;
        }
        in_speech += opening(face.visemes.value()) / 52;
    }
    EXPECT_GT(in_speech, 0.3F);
}

TEST(Voice, AFileKeepsToTheFramesAndGoesRoundWithItsRecording) {
    const ScratchFolder folder;
    const ConditionerSettings settings{.voice = write_burst(folder)};
    const std::vector<FaceFrame> alone = track_all("none", {.settings = settings});
    ASSERT_EQ(alone.size(), 90U);
    for (const FaceFrame& face : alone) {
        if (face.frame != 30 && face.frame != 60 && face.frame != 61) {
            EXPECT_EQ(opening(face.visemes.value()) > 0.4F, face.frame > 30 && face.frame < 60) << face.frame;
        }
    }
    const std::string take =
        folder.write("take.jsonl", "{\"time\": 0, \"found\": false}\n{\"time\": 1.5, \"found\": true}\n").string();
    const std::vector<FaceFrame> looped = track_all(take, {.loop = true, .settings = settings}, 4);
    EXPECT_EQ(opening(looped[2].visemes.value()), 0);
    EXPECT_NEAR(opening(looped[3].visemes.value()), VoiceTuning().mix * opening(alone[45].visemes.value()), 1e-5);
    EXPECT_FALSE(track_all(take, {})[1].visemes);
    EXPECT_TRUE(fails_with([&] { track_all(take, {.settings = {.voice = take}}); }, {"take.jsonl", "no sound"}));
}

TEST(Voice, LipsThatACameraSeesPressedStayShut) {
    FaceFrame face{.found = true};
    face.shapes[Shape::kMouthPressLeft] = face.shapes[Shape::kMouthPressRight] = 1;
    add_voice(face, {1}, {});
    EXPECT_EQ(face.visemes, Visemes());
}

TEST(Voice, AMicrophoneThatIsPluggedInLaterIsHeard) {
    const ScratchFolder folder;
    const ScopedVariable stand_in("FLOOF_MICROPHONE_FILE", folder / "late.wav");
    Tracker tracker(open_face_source("none"), {.delivery = Delivery::kNewestOnly, .settings = {.voice = "mic"}});
    EXPECT_TRUE(eventually([&] { return !tracker.status().voice.problem.empty(); }));
    std::filesystem::rename(write_burst(folder), folder / "late.wav");
    EXPECT_TRUE(eventually([&] { return opening(tracker.take().value().face.visemes.value()) > 0.5F; }));
    EXPECT_EQ(tracker.status().voice.problem, "");
}

}  // namespace floof::test
