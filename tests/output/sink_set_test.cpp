#include "output/sink_set.h"

#include <gtest/gtest.h>

#include <future>

#include "support/errors.h"
#include "support/eventually.h"
#include "support/folders.h"
#include "support/sinks.h"

namespace floof {
namespace {

TEST(SinkSet, OfflineLosesNothing) {
    std::vector<double> times;
    SinkSet sinks(test::sinks_calling({[&](const OutputFrame& frame) { times.push_back(frame.time); }}),
                  Delivery::kEveryItem);
    std::vector<double> sent;
    for (int frame = 0; frame < 200; ++frame) {
        EXPECT_TRUE(sinks.put({.time = sent.emplace_back(frame)}));
    }
    sinks.finish();
    EXPECT_EQ(times, sent);
}

TEST(SinkSet, LiveNeverWaitsForAStuckSinkAndGivesItTheNewest) {
    std::promise<void> release;
    const std::shared_future<void> released = release.get_future();
    double last = 0;
    SinkSet sinks(test::sinks_calling({[&](const OutputFrame& frame) {
                      released.wait();
                      last = frame.time;
                  }}),
                  Delivery::kNewestOnly);
    for (int frame = 1; frame <= 10; ++frame) {
        sinks.put({.time = static_cast<double>(frame)});
    }
    release.set_value();
    sinks.finish();
    EXPECT_EQ(last, 10);
    EXPECT_GE(sinks.status()[0].dropped, 8U);
    EXPECT_EQ(sinks.status()[0].dropped + sinks.status()[0].written, 10U);
}

TEST(SinkSet, AFailedSinkIsReportedAndTheOthersGoOn) {
    SinkSet sinks(test::sinks_calling({[](const OutputFrame&) { fail("disk full"); }, [](const OutputFrame&) {}}),
                  Delivery::kEveryItem);
    sinks.put({});
    ASSERT_TRUE(test::eventually([&] { return !sinks.status()[0].failure.empty(); }));
    EXPECT_FALSE(sinks.put({}));
    EXPECT_TRUE(test::fails_with([&] { sinks.finish(); }, {"disk full"}));
    EXPECT_EQ(sinks.status()[1].written, 2U);
}

TEST(SinkSet, SinksComeAndGoWithoutWaitingForOneThatIsBusy) {
    std::promise<void> release;
    const std::future<void> released = release.get_future();
    SinkSet sinks({}, Delivery::kNewestOnly);
    const SinkId busy = sinks.add(std::move(test::sinks_calling({[&](const OutputFrame&) { released.wait(); }})[0]));
    sinks.put({});
    sinks.stop(busy);
    sinks.remove(busy);
    const SinkId other = sinks.add(open_sink("null"));
    EXPECT_TRUE(sinks.put({}));
    EXPECT_EQ(sinks.status().size(), 2U);

    release.set_value();
    ASSERT_TRUE(test::eventually([&] { return sinks.status()[0].ended && sinks.status()[1].written == 1; }));
    sinks.remove(busy);
    EXPECT_EQ(sinks.status().at(0).id, other);
}

TEST(SinkSet, ASinkThatIsDoneEndsOnlyItself) {
    const test::ScratchFolder folder;
    const OutputFrame frame{std::make_shared<Image>(Image{1, 1, {1, 2, 3, 4}})};
    SinkSet sinks(open_sinks({"snapshot:" + (folder / "100%.png").string(), "null"}), Delivery::kEveryItem);
    sinks.put(frame);
    ASSERT_TRUE(test::eventually([&] { return sinks.status()[0].ended; }));
    EXPECT_EQ(load_image(folder / "100%.png"), *frame.image);
    EXPECT_TRUE(sinks.put(frame));
    sinks.stop(sinks.status()[1].id);
    EXPECT_FALSE(sinks.put(frame));
}

TEST(SinkSet, MeasuresTheDelayFromCapture) {
    SinkSet sinks(test::sinks_calling({[](const OutputFrame&) {}}), Delivery::kEveryItem);
    EXPECT_FALSE(sinks.status()[0].delay_milliseconds);
    sinks.put({.captured = std::chrono::steady_clock::now() - std::chrono::hours(1)});
    sinks.finish();
    EXPECT_NEAR(sinks.status()[0].delay_milliseconds.value_or(0), 3'600'000, 600'000);
}

}  // namespace
}  // namespace floof
