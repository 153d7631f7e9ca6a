#include "tracking/benchmark.h"

#include <algorithm>

#include "core/error.h"
#include "tracking/face_source.h"

namespace floof {

TrackingBenchmark benchmark_tracking(std::string_view clip, std::int64_t max_frames) {
    const std::unique_ptr<FaceSource> source = open_face_source(clip);
    if (source->info().model.empty()) {
        fail("{}: has no pictures to track; give a video of a face", clip);
    }
    std::vector<double> times;
    for (std::int64_t frame = 0; frame < max_frames; ++frame) {
        const std::optional<FaceFrame> face = source->next();
        if (!face) {
            break;
        }
        if (face->found) {
            times.push_back(source->tracking_milliseconds());
        }
    }
    if (times.empty()) {
        fail("{}: shows no face; give a video of one", clip);
    }
    std::ranges::sort(times);
    return {source->info().model, std::ssize(times), times[times.size() / 2]};
}

}  // namespace floof
