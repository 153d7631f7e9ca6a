#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>

#include "core/encoding.h"
#include "core/files.h"
#include "core/image.h"
#include "core/paths.h"
#include "core/picture_match.h"
#include "process.h"
#include "support/eventually.h"

namespace floof::test {
namespace {

class Support : public testing::Test {
protected:
    static bool holds(std::string_view text, std::string_view words) { return text.find(words) != std::string::npos; }

    std::string content(std::string_view name) const { return read_file(home / name, 1U << 24U); }

    std::vector<std::string> stream(const std::vector<std::string>& more) const {
        std::vector<std::string> words = {"stream", "fox",   "--no-fur", "--input", "demo",
                                          "--size", "16x16", "--output", "null"};
        words.insert(words.end(), more.begin(), more.end());
        return floof_command(home, words);
    }

    /// No core dump is wanted.
    void crash_a_stream() const {
        std::vector<std::string> command = stream({"--fps", "5"});
        command.insert(std::ranges::find(command, FLOOF_PROGRAM), {"prlimit", "--core=0"});
        Process crashing(command);
        ASSERT_TRUE(eventually([&] { return holds(crashing.err(), "until Ctrl-C"); })) << crashing.err();
        crashing.send(SIGSEGV);
        EXPECT_EQ(crashing.wait(), 128 + SIGSEGV);
    }

    ScratchFolder home;
};

TEST_F(Support, ACrashIsToldOnceAtTheNextStart) {
    crash_a_stream();
    Process next(stream({"--frames", "1"}));
    EXPECT_EQ(next.wait(), 0);
    EXPECT_TRUE(holds(next.err(), "Floof crashed the last time")) << next.err();
    const std::string note = content("state/floof/crash.txt");
    EXPECT_TRUE(holds(note, ", stream, started at 20") && holds(note, "SIGSEGV") && holds(note, "floof(")) << note;

    Process later(stream({"--frames", "1"}));
    EXPECT_EQ(later.wait(), 0);
    EXPECT_FALSE(holds(later.err(), "crashed")) << later.err();
    const std::string log = content("state/floof/floof.log");
    EXPECT_TRUE(holds(log, "until Ctrl-C") && holds(log, "warning: Floof crashed")) << log;
}

TEST_F(Support, TheReportHasEachPartAndNoPersonalPath) {
    crash_a_stream();
    home.write("Robin Vixen/tools/ffmpeg", "");
    std::filesystem::permissions(home / "Robin Vixen/tools/ffmpeg", std::filesystem::perms::owner_all);
    const std::string own = home / "Robin Vixen";
    Process doctor(floof_command(home, {"doctor", "--report"},
                                 {"HOME=" + own, "PATH=" + own + "/tools", "FLOOF_FACE_MODEL=../Robin/<face>.task",
                                  "WAYLAND_DISPLAY=/srv/Robin/wayland-0", "FLOOF_MICROPHONE_FILE=/mnt/Robin/voice.wav",
                                  "ALSA_CONFIG_PATH=/dev/null"}));
    ASSERT_EQ(doctor.wait(), 0) << doctor.err();
    EXPECT_TRUE(holds(doctor.out(), "Robin Vixen/tools/ffmpeg")) << doctor.out();

    const std::string page = content("floof-report.html");
    const std::string text = page.substr(0, page.find("<figure>")) + page.substr(page.rfind("</figure>"));
    for (const char* words : {"<th>Kernel<td>Linux", "<th>OpenGL<td>4.", "<th>Camera<td>", "(on the PATH)/ffmpeg",
                              "SIGSEGV", "It matches the expected picture", " ms a frame"}) {
        EXPECT_TRUE(holds(text, words)) << words << " is not in:\n" << text;
    }
    for (const std::string& words :
         {std::string("Robin"), home.path().string(), data_dir().string(), std::string("http")}) {
        EXPECT_FALSE(holds(text, words)) << words << " is in:\n" << text;
    }
    const std::size_t start = page.rfind("base64,") + 7;
    home.write("shown.png", decode_base64(page.substr(start, page.find('"', start) - start)));
    EXPECT_EQ(load_image(home / "shown.png").rgba, load_image(data_dir() / "avatars/fox/thumbnail.png").rgba);
}

TEST_F(Support, AReportIsWrittenWithoutOpenGlAndReplacesOnlyAReport) {
    const auto report = [&](const std::string& file) {
        Process doctor(floof_command(home, {"doctor", "--report", "--out", file},
                                     {"__EGL_VENDOR_LIBRARY_FILENAMES=gone.json", "ALSA_CONFIG_PATH=/dev/null"}));
        EXPECT_EQ(doctor.wait(), 1);
        return doctor.err();
    };
    for (int run = 0; run < 2; ++run) {
        EXPECT_TRUE(holds(report("new/report.html"), "wrote new/report.html"));
    }
    EXPECT_TRUE(holds(content("new/report.html"), "It failed: "));
    home.write("mine.html", "kept");
    EXPECT_TRUE(holds(report("mine.html"), "--force"));
    EXPECT_EQ(content("mine.html"), "kept");
}

}  // namespace
}  // namespace floof::test
