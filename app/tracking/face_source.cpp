#include "tracking/face_source.h"

#include "core/error.h"
#include "core/files.h"
#include "tracking/demo_source.h"
#include "tracking/recording.h"

namespace floof {

std::unique_ptr<FaceSource> open_face_source(std::string_view spec) {
    if (spec == "demo") {
        return open_demo();
    }
    if (lower_extension(spec) == ".jsonl") {
        return open_recording(spec);
    }
    fail("{}: this Floof reads only demo and .jsonl recordings", spec);
}

std::vector<CameraInfo> list_cameras() {
    return {};
}

}  // namespace floof
