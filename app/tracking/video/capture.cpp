#include "tracking/video/capture.h"

#include <filesystem>

#include "core/error.h"
#include "os/environment.h"
#include "os/folders.h"
#include "os/module.h"
#include "os/utf8.h"

namespace floof {
namespace {

/// OpenCV takes these only from the environment, which is safe to change only before any thread starts.
[[maybe_unused]] const bool kOpenCvConfigured = [] {
    os::set_environment("OPENCV_FFMPEG_LOGLEVEL", "-8", os::IfSet::kKeep);
    os::set_environment("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3", os::IfSet::kKeep);
    // Left alone, FFmpeg draws text files as video, expands %d, and follows playlists to other files and hosts.
    os::set_environment(
        "OPENCV_FFMPEG_CAPTURE_OPTIONS",
        "protocol_whitelist;file|format_whitelist;mov,matroska,avi,mpeg,mpegts,mpegvideo,flv,ogg,asf,h264,hevc,m4v,"
        "mjpeg,ivf,yuv4mpegpipe,nut,gif,apng,mxf,dv",
        os::IfSet::kReplace);
    return true;
}();

/// Beside the program if it was moved, in ../lib/floof if it was installed, and otherwise where it was built.
std::filesystem::path module_path() {
    std::filesystem::path built = os::to_path(FLOOF_CAPTURE_MODULE);
    std::error_code error;
    const std::filesystem::path folder = os::program_path().parent_path();
    for (const std::filesystem::path& place : {folder, folder.parent_path() / "lib" / "floof"}) {
        if (!folder.empty() && std::filesystem::exists(place / built.filename(), error)) {
            return place / built.filename();
        }
    }
    return built;
}

std::unique_ptr<Capture> call_factory(const char* name) {
    void* factory = nullptr;
    try {
        factory = os::load_function(module_path(), name);
    } catch (const std::runtime_error& error) {
        fail("cannot read cameras or clips: {}; install Floof again, or in a checkout run tools/run", error.what());
    }
    return std::unique_ptr<Capture>(reinterpret_cast<decltype(&floof_new_capture)>(factory)());
}

}  // namespace

std::unique_ptr<Capture> make_capture() {
    return call_factory("floof_new_capture");
}

std::unique_ptr<Capture> make_camera_capture() {
    return call_factory("floof_new_camera_capture");
}

}  // namespace floof
