#include "studio/on_air.h"

#include <gtest/gtest.h>

namespace floof {
namespace {

Output running(const SinkType& type, const SinkState& state) {
    return {
        .listing = type.listing, .spec = {&type}, .wanted = true, .status = SinkStatus{.state = state, .written = 1}};
}

OnAir air_of(const std::vector<Output>& outputs, bool drawing = true) {
    return on_air(outputs, {}, drawing);
}

TEST(OnAir, AnOutputIsLiveOnlyWhileItsPicturesAreTaken) {
    Output browser = running(kBrowserSink, {"Waiting.", true});
    EXPECT_TRUE(air_of({browser}).live.empty());
    EXPECT_EQ(air_of({browser}).waiting, std::vector<std::string>{"Browser source: Waiting."});
    browser.status->state = {"Reading."};
    EXPECT_EQ(air_of({browser}).live.size(), 1U);
    EXPECT_TRUE(air_of({browser}, false).live.empty());
    browser.stopping = true;
    EXPECT_TRUE(air_of({browser}).live.empty());
    EXPECT_TRUE(air_of({running(kSnapshotSink, {}), running(kNullSink, {})}).live.empty());
}

TEST(OnAir, ARecordingCountsFromItsFirstPictureUntilItIsStopped) {
    Output take = running(kRecordingSink, {});
    EXPECT_TRUE(air_of({take}).recording.empty());
    take.status->state.recorded_seconds = 7;
    const OnAir air = air_of({take, running(kPngSequenceSink, {.recorded_seconds = 3})});
    EXPECT_EQ(air.recording.size(), 2U);
    EXPECT_EQ(air.recorded_seconds, 7);
    EXPECT_TRUE(air.live.empty());
    take.stopping = true;
    EXPECT_TRUE(air_of({take}).recording.empty());
    EXPECT_EQ(air_of({take}).saving.size(), 1U);
    EXPECT_EQ(on_air({}, {.recorded_seconds = 2}, true).recorded_seconds, 2);
}

TEST(OnAir, AFailedOutputIsNeitherLiveNorRecording) {
    Output take = running(kRecordingSink, {.recorded_seconds = 7});
    take.status->failure = "the disk is full";
    const Output browser{.listing = kBrowserSink.listing, .spec = {&kBrowserSink}, .problem = "the port is taken"};
    const OnAir air = air_of({take, browser});
    EXPECT_EQ(air.failed.size(), 2U);
    EXPECT_TRUE(air.recording.empty() && air.live.empty() && air.waiting.empty());
    EXPECT_EQ(on_air({}, {.recording_failure = "the disk is full"}, true).failed,
              std::vector<std::string>{"Tracking: the disk is full"});
}

}  // namespace
}  // namespace floof
