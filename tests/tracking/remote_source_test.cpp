#include "tracking/remote/remote_source.h"

#include <cmath>
#include <ctime>

#include "os/udp_socket.h"
#include "support/errors.h"
#include "support/eventually.h"
#include "support/system.h"
#include "tracking/fixtures.h"
#include "tracking/packets.h"
#include "tracking/reconnecting_source.h"
#include "tracking/tracker.h"

namespace floof::test {
namespace {

constexpr std::uint32_t kOtherLoopback = kLoopback + 1;

class Remote : public testing::Test {
protected:
    /// Every protocol listens on this test's own port.
    void start(const std::string& spec, const SourceOptions& options = {}) {
        TrackerAddress address = parse_tracker_address(spec).value();
        address.listen_port = port;
        tracker.emplace(open_remote_source(address, options),
                        TrackerOptions{.delivery = Delivery::kNewestOnly, .raw = true});
    }

    void send(std::string_view packet) const { mock.send(packet, {kLoopback, port}); }

    template <typename Condition>
    bool shows(const Condition& condition) {
        return eventually([&] {
            if (std::optional<TrackedFrame> frame = tracker->try_take()) {
                face = std::move(frame->face);
            }
            return condition();
        });
    }

    /// Sends the packet until its jaw arrives.
    bool follows(std::string_view packet, float jaw) {
        return shows([&] {
            send(packet);
            return face.found && face.shapes[Shape::kJawOpen] == jaw;
        });
    }

    bool says(std::string_view headline) {
        return shows([&] { return tracker->status().source.trouble.headline == headline; });
    }

    std::string next_request() {
        return std::string(mock.receive(std::chrono::steady_clock::now() + std::chrono::minutes(2)).value().bytes);
    }

    PacketCounts counts() const { return tracker->status().source.packets.value(); }

    os::UdpSocket mock{{kLoopback, 0}};
    std::uint16_t port = os::UdpSocket({kLoopback, 0}).port();
    std::optional<Tracker> tracker;
    FaceFrame face;
};

TEST_F(Remote, TakesVmcFromLiblo) {
    FLOOF_SKIP_WITHOUT_DEBIAN_TOOLS();
    start("vmc");
    const std::string command = fmt::format(
        "s() {{ oscsend 127.0.0.1 {} \"$@\"; }}; s /VMC/Ext/OK iiii 1 3 0 1 && s /VMC/Ext/Blend/Val sf Joy 0.5 && "
        "s /VMC/Ext/Bone/Pos sfffffff Head 0 0.1 0 0.258819 0 0 0.965926 && s /VMC/Ext/Blend/Apply",
        port);
    ASSERT_TRUE(shows([&] { return !face.expressions.empty() || std::system(command.c_str()) != 0; }));
    ASSERT_EQ(face.expressions.size(), 1U);
    EXPECT_EQ(face.expressions[0].name, "happy");
    EXPECT_NEAR(face.head.pitch, 30, 0.01);
    EXPECT_EQ(counts().malformed, 0U);
}

TEST_F(Remote, VmcBonesAloneMakeFrames) {
    start("vmc");
    EXPECT_TRUE(follows(vmc_message("Bone/Pos", "Spine", {0, 0, 0, 0, 0, 0, 1}), 0));
    EXPECT_EQ(face.bones.size(), 1U);
}

TEST_F(Remote, ATrackerThatStopsLeavesAnIdleFaceAndComesBack) {
    start("osf");
    ASSERT_TRUE(follows(OsfRecord().feature(12, 1).bytes, 1));
    const double before = face.time;
    EXPECT_TRUE(says("No packets"));
    EXPECT_TRUE(shows([&] { return !face.found; }));
    EXPECT_TRUE(follows(OsfRecord().bytes, 0));
    EXPECT_TRUE(says(""));
    EXPECT_GT(face.time, before + 1);
}

TEST_F(Remote, ATakenPortIsAnErrorOrIsWaitedFor) {
    std::optional<os::UdpSocket> squatter(std::in_place, Endpoint{kLoopback, port});
    EXPECT_TRUE(fails_with([&] { start("vmc"); }, {std::to_string(port), "taken"}));
    start("vmc", {.wait_if_busy = true});
    EXPECT_TRUE(says("Port taken"));
    squatter.reset();
    EXPECT_TRUE(follows(vmc_jaw(0.25F), 0.25F));
}

TEST_F(Remote, SleepsWhileItWaits) {
    const std::unique_ptr<FaceSource> source = open_face_source(fmt::format("vmc:{}", port));
    const double before = cpu_seconds();
    const double seconds = read_all(*source, 15).back().time;
    EXPECT_LT(cpu_seconds() - before, seconds / 10);
}

TEST_F(Remote, ListensOnOneLoopbackAddressOnly) {
    if (!has_second_loopback()) {
        GTEST_SKIP() << "needs a second loopback address";
    }
    start("vmc");
    // This would clash with a socket on every interface.
    EXPECT_NO_THROW(os::UdpSocket({kOtherLoopback, port}));
    EXPECT_THROW(os::UdpSocket({kLoopback, port}), std::system_error);
}

TEST_F(Remote, BadPacketsAreCountedAndNamed) {
    start("vmc");
    send(vmc_message("Blend/Val", "JawOpen", {NAN}));
    send("");
    send(kIFacialMocapFrame);
    EXPECT_TRUE(shows([&] { return counts().malformed == 3; }));
    EXPECT_TRUE(shows([&] {
        send(kIFacialMocapFrame);
        return tracker->status().source.trouble.headline == "Wrong packets";
    }));
    EXPECT_FALSE(face.found);
    EXPECT_TRUE(follows(vmc_jaw(1), 1));
}

TEST_F(Remote, AFloodIsThinnedAndCounted) {
    start("vmc");
    const std::string packet = vmc_jaw(1);
    EXPECT_TRUE(eventually([&] {
        for (int count = 0; count < 20000; ++count) {
            send(packet);
        }
        return counts().flooded > 0;
    }));
    ASSERT_TRUE(follows(vmc_jaw(0.5F), 0.5F));
    EXPECT_LT(face.frame, 130 + 250 * face.time);
}

TEST_F(Remote, AsksIFacialMocapAgainAndHearsThatPhoneOnly) {
    start(fmt::format("ifacialmocap:127.0.0.1:{}", mock.port()));
    EXPECT_EQ(next_request(), "iFacialMocap_sahuasouryya9218sauhuiayeta91555dy3719");
    EXPECT_EQ(next_request(), "iFacialMocap_sahuasouryya9218sauhuiayeta91555dy3719");
    if (has_second_loopback()) {
        os::UdpSocket({kOtherLoopback, 0}).send(kIFacialMocapFrame, {kLoopback, port});
        EXPECT_TRUE(shows([&] { return counts().foreign == 1; }));
    }
    EXPECT_EQ(counts().taken, 0U);
    EXPECT_TRUE(follows(kIFacialMocapFrame, 0.5F));
}

TEST_F(Remote, RenewsVTubeStudiosLeaseAndLosesNoHotkey) {
    start(fmt::format("vts:127.0.0.1:{}", mock.port()));
    const std::string request = next_request();
    EXPECT_EQ(
        request,
        fmt::format(R"({{"messageType":"iOSTrackingDataRequest","time":5,"sentBy":"Floof","ports":[{}]}})", port));
    for (const int hotkey : {2, -1, 5, -1}) {
        send(vts_frame(hotkey));
    }
    ASSERT_TRUE(eventually([&] { return counts().taken == 4; }));
    EXPECT_EQ(next_request(), request);
    std::vector<std::string> events;
    EXPECT_TRUE(shows([&] {
        std::ranges::move(std::exchange(face.events, {}), std::back_inserter(events));
        return events.size() >= 2;
    }));
    EXPECT_EQ(events, (std::vector<std::string>{"2", "5"}));
    EXPECT_TRUE(follows(vts_frame(), 0.5F));
}

TEST(Reconnection, ACameraThatGoesAwayComesBack) {
    enum class State { kPluggedIn, kUnplugged, kBusy };
    struct Camera final : FaceSource {
        explicit Camera(const State& state) : now(state) {
            if (now != State::kPluggedIn) {
                now == State::kBusy ? throw Busy("OBS has it") : throw Error("no such camera");
            }
        }
        SourceInfo info() const override { return {.live = true}; }
        std::optional<FaceFrame> next() override {
            return now == State::kPluggedIn ? FaceFrame{.found = true} : throw Error("check its cable");
        }
        const State& now;
    };
    State state = State::kUnplugged;
    const Reconnection plan{.open = [&] { return std::make_unique<Camera>(state); },
                            .when_busy = "Camera busy",
                            .when_gone = "No camera",
                            .wait_if_busy = true,
                            .interval = {}};
    EXPECT_TRUE(fails_with([&] { keep_open(plan); }, {"no such camera"}));
    state = State::kPluggedIn;
    const std::unique_ptr<FaceSource> source = keep_open(plan);
    FaceFrame last = source->next().value();
    for (const auto& [next_state, trouble] : {std::pair{State::kUnplugged, Trouble{"No camera", "check its cable"}},
                                              {State::kBusy, {"Camera busy", "OBS has it"}},
                                              {State::kPluggedIn, {}}}) {
        state = next_state;
        const FaceFrame face = source->next().value();
        EXPECT_EQ(face.found, state == State::kPluggedIn);
        EXPECT_EQ(source->status().trouble, trouble);
        EXPECT_EQ(face.frame, last.frame + 1);
        EXPECT_GE(face.time, last.time);
        last = face;
    }
}

}  // namespace
}  // namespace floof::test
