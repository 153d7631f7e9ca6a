#include "tracking/video/capture.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>

#include "core/error.h"

namespace floof {
namespace {

/// OpenCV takes these only from the environment, which is safe to change only before any thread starts.
[[maybe_unused]] const bool kOpenCvConfigured = [] {
    setenv("OPENCV_FFMPEG_LOGLEVEL", "-8", 0);
    setenv("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3", 0);
    // Left alone, FFmpeg draws text files as video, expands %d, and follows playlists to other files and hosts.
    setenv("OPENCV_FFMPEG_CAPTURE_OPTIONS",
           "protocol_whitelist;file|format_whitelist;mov,matroska,avi,mpeg,mpegts,mpegvideo,flv,ogg,asf,h264,hevc,m4v,"
           "mjpeg,ivf,yuv4mpegpipe,nut,gif,apng,mxf,dv",
           1);
    return true;
}();

/// Beside the program if it was moved, in ../lib/floof if it was installed, and otherwise where it was built.
std::filesystem::path module_path() {
    std::filesystem::path built = FLOOF_CAPTURE_MODULE;
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
    for (const std::filesystem::path& place : {folder, folder.parent_path() / "lib" / "floof"}) {
        if (!folder.empty() && std::filesystem::exists(place / built.filename(), error)) {
            return place / built.filename();
        }
    }
    return built;
}

}  // namespace

std::unique_ptr<Capture> make_capture() {
    // It is never unloaded: its libraries start threads.
    void* module = dlopen(module_path().c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* factory = module != nullptr ? dlsym(module, "floof_new_capture") : nullptr;
    if (factory == nullptr) {
        fail("cannot read cameras or clips: {}; run tools/run to install OpenCV and build Floof again", dlerror());
    }
    return std::unique_ptr<Capture>(reinterpret_cast<decltype(&floof_new_capture)>(factory)());
}

}  // namespace floof
