#include <algorithm>

#include "core/error.h"
#include "core/log.h"
#include "core/text.h"
#include "tracking/video/camera_device.h"
#include "tracking/video/video.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

std::string suggest(const std::vector<CameraInfo>& cameras) {
    std::string advice = std::ranges::all_of(cameras, &CameraInfo::is_virtual) ? "plug one in, or use" : "use";
    for (const CameraInfo& camera : cameras) {
        advice += fmt::format(" camera:{} ({}),", camera.index, camera.name);
    }
    return advice + " a video file or demo";
}

std::pair<int, CameraDevice> choose_camera(std::optional<int> index, const fs::path& devices) {
    const std::vector<CameraInfo> cameras = cameras_in(devices);
    // A virtual camera may be showing the avatar itself, so it is used only when it is named.
    const auto real = std::ranges::find(cameras, false, &CameraInfo::is_virtual);
    if (!index && real == cameras.end()) {
        fail("no camera was found{}{}; {}", where_cameras_are(devices), cameras.empty() ? "" : ", except virtual ones",
             suggest(cameras));
    }
    const int chosen = index ? *index : real->index;
    return {chosen, usable_camera_device(chosen, devices, suggest(cameras))};
}

}  // namespace

CameraInfo find_usable_camera(std::optional<int> index, const fs::path& devices) {
    const auto [chosen, device] = choose_camera(index, devices);
    return {chosen, device.name};
}

int find_camera_again(const CameraInfo& known, const std::vector<CameraInfo>& cameras) {
    std::optional<int> index;
    for (const CameraInfo& camera : cameras) {
        if (camera.name == known.name && (!index || camera.index == known.index)) {
            index = camera.index;
        }
    }
    if (!index) {
        fail("{}: is unplugged; plug it in again, or choose another camera", known.name);
    }
    return *index;
}

std::vector<CameraInfo> list_cameras() {
    return cameras_in("/dev");
}

std::unique_ptr<Video> open_camera(std::optional<int> index, const std::optional<CameraMode>& mode,
                                   const fs::path& devices) {
    const auto [chosen, device] = choose_camera(index, devices);
    const auto [asked, offered] = choose_camera_mode(chosen, devices, mode.value_or(CameraMode()));
    std::unique_ptr<Capture> capture = make_camera_capture();
    if (!capture->open_camera(device.address, asked)) {
        fail_to_start(device);
    }
    if (const CameraMode given = capture->camera_mode(); mode && given != *mode) {
        std::vector<std::string> names(offered.size());
        std::ranges::transform(offered, names.begin(), format_camera_mode);
        log_warning(fmt::format("{}: has no mode {}, and gives {}{}{}", device.description, format_camera_mode(*mode),
                                format_camera_mode(given), names.empty() ? "" : "; it offers ", join(names)));
    }
    return read_live(std::move(capture), device.description, offered);
}

}  // namespace floof
