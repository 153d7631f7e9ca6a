#include "tracking/face_source.h"

#include <charconv>

#include "core/error.h"
#include "core/files.h"
#include "core/log.h"
#include "tracking/demo_source.h"
#include "tracking/recording.h"
#include "tracking/video_source.h"

namespace floof {
namespace {

constexpr std::string_view kSources = "camera, camera:N, a video file, a .jsonl recording or demo";

int camera_index(std::string_view spec) {
    const std::string_view digits = spec.substr(spec.find(':') + 1);
    int index = -1;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    if (error != std::errc() || end != digits.data() + digits.size() || index < 0) {
        fail<UsageError>("{}: a camera is chosen by its number, such as camera:0", spec);
    }
    return index;
}

std::unique_ptr<Video> open_video(std::string_view spec) {
    if (spec == "camera") {
        return open_camera(std::nullopt);
    }
    if (std::error_code error; std::filesystem::is_regular_file(spec, error)) {
        return open_clip(spec);
    }
    if (spec.starts_with("camera:")) {
        return open_camera(camera_index(spec));
    }
    for (const std::string_view protocol : {"vmc:", "osf:", "ifacialmocap:", "vts:"}) {
        if (spec.starts_with(protocol)) {
            fail("{}: this Floof cannot receive from other trackers; use {}", spec, kSources);
        }
    }
    if (constexpr std::string_view kDevice = "/dev/video"; spec.starts_with(kDevice)) {
        fail("{}: a camera is chosen by its number; use camera:{}", spec, spec.substr(kDevice.size()));
    }
    if (std::error_code error; !std::filesystem::exists(spec, error) && !error) {
        fail("{}: no such file; a source is {}", spec, kSources);
    }
    return open_clip(spec);
}

}  // namespace

std::unique_ptr<FaceSource> open_face_source(std::string_view spec) {
    if (spec.empty()) {
        fail<UsageError>("the source is empty; give {}", kSources);
    }
    if (spec == "demo") {
        return open_demo();
    }
    if (lower_extension(spec) == ".jsonl") {
        return open_recording(spec);
    }
    std::unique_ptr<Video> video = open_video(spec);
    FaceModel model = load_face_model(find_face_model());
    if (!model.shapes) {
        log_info(fmt::format("Face model: {}. To get the full one, run floof get-face-model --full.", model.name()));
    }
    return track_video(std::move(video), std::move(model));
}

}  // namespace floof
