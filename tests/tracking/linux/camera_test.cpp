#include <unistd.h>

#include "support/errors.h"
#include "support/ffmpeg.h"
#include "tracking/video/video.h"

namespace floof::test {

TEST(Camera, SaysWhyItCannotBeOpened) {
    const ScratchFolder devices;
    EXPECT_TRUE(fails_with([&] { open_camera(std::nullopt, {}, devices.path()); }, {"no camera", "demo"}));
    EXPECT_TRUE(fails_with([&] { open_camera(2, {}, devices.path()); }, {"camera 2", "no such camera"}));
    const std::filesystem::path device = devices.write("video1", "");
    EXPECT_TRUE(fails_with([&] { open_camera(1, {}, devices.path()); }, {"camera 1", "does not capture video"}));
    if (geteuid() != 0) {
        std::filesystem::permissions(device, std::filesystem::perms::none);
        EXPECT_TRUE(fails_with([&] { open_camera(1, {}, devices.path()); }, {"permission denied", "video group"}));
    }
}

TEST(Clip, ANameThatLooksLikeAProtocolIsAFile) {
    const ScratchFolder folder;
    run_ffmpeg(folder, "-f lavfi -i color=s=64x48:r=10:d=2 clip.mp4");
    std::filesystem::rename(folder / "clip.mp4", folder / "concat:100%d.mp4");
    EXPECT_EQ(open_clip(folder / "concat:100%d.mp4")->info().frame_count, 20);
}

}  // namespace floof::test
