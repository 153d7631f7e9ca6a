#include <gtest/gtest.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "../tracking/fixtures.h"
#include "../tracking/packets.h"
#include "core/files.h"
#include "core/json_file.h"
#include "core/text.h"
#include "os/udp_socket.h"
#include "studio_driver.h"
#include "support/eventually.h"
#include "support/three_cards.h"
#include "tracking/face/face_model.h"
#include "tracking/remote/address.h"

namespace floof::test {
namespace {

std::vector<std::string> command(const ScratchFolder& home, std::string_view line,
                                 const std::vector<std::string>& settings = {}) {
    const std::vector<std::string_view> words = split(line, ' ');
    return floof_command(home, {words.begin(), words.end()}, settings);
}

bool has(const std::string& text, std::string_view words) {
    return text.find(words) != std::string::npos;
}

std::string content(const std::filesystem::path& file) {
    return std::filesystem::exists(file) ? read_file(file, 1U << 26U) : "";
}

class Inputs : public testing::Test {
protected:
    /// Sends the packet until the condition holds.
    template <typename Condition>
    bool feed(std::string_view packet, const Condition& condition) {
        return eventually([&] {
            mock.send(packet, {kLoopback, port});
            return condition();
        });
    }

    os::UdpSocket mock{{kLoopback, 0}};
    std::uint16_t port = os::UdpSocket({kLoopback, 0}).port();
    ScratchFolder home;
};

TEST_F(Inputs, TrackRecordsATrackerFromItsFirstFace) {
    Process track(command(home, fmt::format("track osf:{} --raw --flip yaw --frames 3 --out take.jsonl", port)));
    ASSERT_TRUE(feed(OsfRecord().set(49, {190, 20, 90}).bytes, [&] { return !track.running(); }));
    ASSERT_EQ(track.wait(), 0) << track.err();
    const std::string take = content(home / "take.jsonl");
    const Json first = parse_json(split(take, '\n').at(0), "take");
    EXPECT_EQ(first["time"], 0);
    EXPECT_EQ(first["head"]["yaw"], -20);
    EXPECT_EQ(first["head"]["pitch"], 10);
    EXPECT_EQ(first["full_range"], true);
}

TEST_F(Inputs, AStreamIdlesWhileItsPortIsTakenAndThenTracks) {
    save_three_cards(home);
    std::optional<os::UdpSocket> squatter(std::in_place, Endpoint{kLoopback, port});
    Process stream(command(
        home, fmt::format("stream cards.glb --no-fur --size 16x16 --fps 4 --input vmc:{} --output %04d.png", port)));
    ASSERT_TRUE(
        eventually([&] { return has(stream.err(), "Port taken") && std::filesystem::exists(home / "0002.png"); }));
    squatter.reset();
    EXPECT_TRUE(feed("junk", [&] { return has(stream.err(), "Wrong packets"); })) << stream.err();
    stream.send(SIGINT);
    EXPECT_EQ(stream.wait(), 0);
    EXPECT_TRUE(has(stream.err(), "malformed")) << stream.err();
}

TEST_F(Inputs, DoctorSaysHowToFixWhatIsMissing) {
    Process doctor(command(
        home, "doctor", {"PATH=" + home.path().string(), "FLOOF_FACE_MODEL=gone.task", "ALSA_CONFIG_PATH=/dev/null"}));
    EXPECT_EQ(doctor.wait(), 0);
    for (const char* words : {"OpenGL", "Camera", "missing  Face model", "floof get-face-model", "missing  Microphone",
                              "apt install ffmpeg", "v4l2loopback"}) {
        EXPECT_TRUE(has(doctor.out(), words)) << words << " is not in:\n" << doctor.out();
    }
    EXPECT_FALSE(has(doctor.err(), "ALSA"));
    Process no_gl(command(home, "doctor", {"__EGL_VENDOR_LIBRARY_FILENAMES=gone.json", "ALSA_CONFIG_PATH=/dev/null"}));
    EXPECT_EQ(no_gl.wait(), 1);
    EXPECT_TRUE(has(no_gl.out(), "missing  OpenGL")) << no_gl.out();
}

TEST_F(Inputs, TheStudioRemembersItsTrackerCalibrationAndVoice) {
    StudioDriver ui;
    save_three_cards(ui.home());
    run_ffmpeg(home, "-f lavfi -i sine=d=30 voice.wav");
    const std::string microphone = "FLOOF_MICROPHONE_FILE=" + (home / "voice.wav").string();
    const std::string packet = OsfRecord().set(49, {180, 40, 90}).bytes;
    // It starts on a port that is taken.
    ui.start({"cards.glb", "--no-fur", "--size", "32x32", "--input", fmt::format("osf:{}", mock.port())}, {microphone});
    ui.click("tab.Tracking");
    ui.wait_for("source.Port taken");
    ui.click("source.address");
    ui.enter(std::to_string(port));
    ui.wait_for("source.No packets");
    ui.click("Calibrate");
    ASSERT_TRUE(feed(packet, [&] { return ui.shows("calibration.forget"); }));
    ui.click("flip.roll");
    ui.click("voice");
    ui.click("voice.mic");
    ui.wait_for("voice.gate");
    ui.press("ctrl+q");
    ASSERT_EQ(ui.studio().wait(), 0) << ui.studio().err();

    ui.start({"--no-fur", "--size", "32x32"}, {microphone});
    ui.click("tab.Tracking");
    ui.wait_for("source.No packets");
    ui.click("record.start");
    ui.wait_for("file.name");
    ui.enter(ui.home() / "take.jsonl");
    const std::string tilted = OsfRecord().set(49, {190, 40, 90}).bytes;
    ASSERT_TRUE(
        feed(tilted, [&] { return has(content(ui.home() / "take.jsonl"), R"("head": {"yaw": 0, "pitch": 10,)"); }));
    ui.click("record.stop");
    ui.wait_for("record.start");
    EXPECT_TRUE(has(content(ui.home() / "take.jsonl"), "visemes"));
    EXPECT_EQ(load_json(ui.home() / "config/floof/settings.json")["panels"]["tracking"]["flip"]["osf"], "roll");
}

class Cameras : public testing::Test {
protected:
    void SetUp() override {
        try {
            find_face_model();
        } catch (const Error& error) {
            GTEST_SKIP() << error.what();
        }
    }

    /// See linux/fake_cameras.cpp for `kinds`.
    static std::vector<std::string> plugged_in(const std::string& kinds) {
        return {"LD_PRELOAD=" FLOOF_FAKE_CAMERAS, "FAKE_CAMERAS=" + kinds,
                "FLOOF_FACE_MODEL=" + find_face_model().string()};
    }

    std::string track(const std::string& kinds, const std::string& words, int status = 0) const {
        Process process(command(home, "track --frames 2 --force --out take.jsonl " + words, plugged_in(kinds)));
        EXPECT_EQ(process.wait(), status) << process.err();
        return process.err();
    }

    ScratchFolder home;
};

TEST_F(Cameras, AVirtualOneIsUsedOnlyWhenItIsNamed) {
    EXPECT_TRUE(has(track("lw", "camera --camera-mode 9x9"), "camera 1 (Webcam)"));
    const std::string refusal = track("l", "camera", 1);
    EXPECT_TRUE(has(refusal, "except virtual ones") && has(refusal, "camera:0 (OBS Virtual Camera)")) << refusal;
    EXPECT_TRUE(has(track("l", "camera:0"), "streaming 640x480 at 30"));
}

TEST_F(Cameras, TheDoctorDoesNotCallABusyOneMissing) {
    for (const char* cameras : {"b", "bl", "wb"}) {
        Process doctor(command(home, "doctor", plugged_in(cameras)));
        doctor.wait();
        EXPECT_TRUE(has(doctor.out(), "note     Camera") && has(doctor.out(), "own studio")) << doctor.out();
    }
}

TEST_F(Cameras, GiveTheModeThatIsAskedForOrSayWhichTheyHave) {
    const std::string fast = track("w", "camera --camera-mode @60");
    EXPECT_TRUE(has(fast, "streaming 640x480 at 60") && !has(fast, "has no mode")) << fast;
    const std::string large = track("w", "camera --camera-mode 1280x720@60");
    EXPECT_TRUE(has(large, "gives 1280x720@30; it offers 640x480@30, 640x480@60, 1280x720@30\n")) << large;
}

TEST_F(Cameras, TheStudioOffersTheirModesAndRemembersTheChoice) {
    StudioDriver ui;
    save_three_cards(ui.home());
    ui.start({"cards.glb", "--no-fur", "--size", "32x32", "--input", "camera"}, plugged_in("w"));
    ui.click("tab.Tracking");
    ui.click("source.camera_mode");
    ui.click("source.camera_mode.640x480@60");
    EXPECT_TRUE(eventually([&] { return has(ui.studio().err(), "streaming 640x480 at 60"); }));
    ui.press("ctrl+q");
    ASSERT_EQ(ui.studio().wait(), 0) << ui.studio().err();

    ui.start({"--no-fur", "--size", "32x32", "--input", "camera:0"}, plugged_in("w"));
    EXPECT_TRUE(eventually([&] { return has(ui.studio().err(), "streaming 640x480 at 60"); }));
}

}  // namespace
}  // namespace floof::test
