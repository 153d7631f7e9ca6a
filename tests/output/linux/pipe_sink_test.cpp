#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "os/linux/descriptor.h"
#include "output/sink_set.h"
#include "support/errors.h"
#include "support/eventually.h"
#include "support/folders.h"

namespace floof {
namespace {

constexpr std::string_view kStreamStart = "\x1A\x45\xDF\xA3";

class Pipe : public testing::Test {
protected:
    os::Handle reader() const { return os::Handle(open(path.c_str(), O_RDONLY | O_NONBLOCK)); }

    static std::string first_bytes(const os::Handle& reader) {
        std::array<char, 4> bytes{};
        return {bytes.data(),
                static_cast<std::size_t>(std::max<ssize_t>(read(os::descriptor(reader), bytes.data(), 4), 0))};
    }

    static bool has_bytes(const os::Handle& reader) {
        pollfd state{os::descriptor(reader), POLLIN};
        return poll(&state, 1, 0) == 1 && (state.revents & POLLIN) != 0;
    }

    const test::ScratchFolder folder;
    const std::string path = folder / "floof.pipe";
    const OutputFrame small{std::make_shared<Image>(Image::blank(2, 2))};
    const OutputFrame larger_than_a_pipe{std::make_shared<Image>(Image::blank(1024, 512))};
};

TEST(PipeSpec, NeedsAPath) {
    EXPECT_THROW(open_sink("pipe"), UsageError);
    EXPECT_THROW(open_sink("pipe:"), UsageError);
}

TEST_F(Pipe, EachReaderStartsAtAHeaderEvenIfItCameBetweenTwoFrames) {
    const auto sink = open_sink("pipe:" + path);
    sink->write(small);
    EXPECT_TRUE(sink->state().waiting);
    for (int turn = 0; turn < 3; ++turn) {
        const os::Handle next = reader();
        sink->write(small);
        sink->write(small);
        EXPECT_EQ(first_bytes(next), kStreamStart) << turn;
        EXPECT_FALSE(sink->state().waiting);
    }
    sink->write(small);
    EXPECT_TRUE(sink->state().waiting);
}

TEST_F(Pipe, AStuckReaderHoldsUpNeitherFramesNorTheEnd) {
    SinkSet sinks(open_sinks({"pipe:" + path}), Delivery::kNewestOnly);
    os::Handle stuck = reader();
    ASSERT_TRUE(test::eventually(
        [&] { return sinks.put(larger_than_a_pipe) && sinks.status()[0].dropped > 3 && has_bytes(stuck); }));
    stuck = {};
    ASSERT_TRUE(test::eventually([&] { return sinks.status()[0].state.waiting; }));

    stuck = reader();
    ASSERT_TRUE(test::eventually([&] { return sinks.put(larger_than_a_pipe) && has_bytes(stuck); }));
    sinks.finish();
    EXPECT_EQ(first_bytes(stuck), kStreamStart);
    EXPECT_FALSE(std::filesystem::exists(path));
}

TEST_F(Pipe, AReaderThatTakesALittleAtATimeIsCutOffAtTheEnd) {
    SinkSet sinks(open_sinks({"pipe:" + path}), Delivery::kNewestOnly);
    const os::Handle slow = reader();
    const OutputFrame huge{std::make_shared<Image>(Image::blank(2048, 2048))};
    ASSERT_TRUE(test::eventually([&] { return sinks.put(huge) && has_bytes(slow); }));
    std::size_t taken = 0;
    {
        const std::jthread trickle([&](const std::stop_token& stop) {
            std::array<char, 4096> bytes{};
            while (!stop.stop_requested()) {
                taken += std::max<ssize_t>(read(os::descriptor(slow), bytes.data(), bytes.size()), 0);
                std::this_thread::sleep_for(std::chrono::milliseconds(2));
            }
        });
        sinks.finish();
    }
    EXPECT_LT(taken, huge.image->rgba.size() / 2);
}

TEST_F(Pipe, LeavesAloneWhatIsNotItsOwn) {
    const std::string file = folder.write("notes", "kept");
    EXPECT_TRUE(test::fails_with([&] { open_sink("pipe:" + file); }, {file, "not a pipe"}));

    ASSERT_EQ(mkfifo(path.c_str(), S_IRWXU), 0);
    auto first = open_sink("pipe:" + path);
    const os::Handle obs = reader();
    first->write(small);
    EXPECT_TRUE(test::fails_with([&] { open_sink("pipe:" + path)->write(small); }, {"another program"}));
    first.reset();
    EXPECT_TRUE(std::filesystem::is_fifo(path));
}

}  // namespace
}  // namespace floof
