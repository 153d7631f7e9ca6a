#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "core/files.h"
#include "studio_driver.h"
#include "support/eventually.h"
#include "support/glb_builder.h"

namespace floof {
namespace {

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder, std::string_view extension) {
    std::vector<std::filesystem::path> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, ignored)) {
        if (entry.path().extension() == extension) {
            files.push_back(entry.path());
        }
    }
    return files;
}

/// Reads a little, as OBS would, and leaves.
bool streams(const std::filesystem::path& pipe) {
    const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
    std::array<char, 4096> bytes{};
    std::size_t total = 0;
    const bool flowed = test::eventually([&] {
        total += std::max<ssize_t>(read(reader, bytes.data(), bytes.size()), 0);
        return total > 20000;
    });
    close(reader);
    return flowed;
}

TEST(OutputPanel, StartsAndStopsOutputsLiveAndBringsBackAllButTheRecording) {
    test::StudioDriver ui;
    const std::filesystem::path& home = ui.home().path();
    test::GlbBuilder(test::sphere(8)).save(home / "ball.glb");
    const auto start = [&] {
        ui.start({"ball.glb", "--no-fur", "--size", "32x32", "--fps", "4", "--input", "demo"},
                 {"HOME=" + home.string(), "FLOOF_MICROPHONE_FILE=none.wav"});
        ui.click("tab.Output");
    };
    start();
    ui.click("output.size");
    ui.enter("48x40");
    ui.click("output.pipe.start");
    ui.wait_for("output.pipe.stop");
    const std::filesystem::path pipe = files_in(home, ".pipe").at(0);
    ui.click("output.snapshot.start");
    ASSERT_TRUE(test::eventually([&] { return !files_in(home / "Pictures", ".png").empty(); }));
    EXPECT_EQ(load_image(files_in(home / "Pictures", ".png")[0]).width, 48);
    ui.click("output.recording.start");
    ui.wait_for("output.recording.working");

    ui.press("ctrl+shift+o");
    ui.wait_for("file.name");
    EXPECT_TRUE(streams(pipe)) << "a dialog must not stall it";
    ui.studio().send(SIGTERM);
    ASSERT_EQ(ui.studio().wait(), 0);
    EXPECT_EQ(test::Process({"ffprobe", files_in(home / "Videos", ".webm").at(0)}).wait(), 0);

    start();
    ui.wait_for("output.recording.start");
    EXPECT_TRUE(streams(pipe));
    ui.click("output.pipe.stop");
    EXPECT_TRUE(test::eventually([&] { return !std::filesystem::exists(pipe); }));
}

}  // namespace
}  // namespace floof
