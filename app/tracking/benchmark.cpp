#include "tracking/benchmark.h"

#include <functional>

#include "core/error.h"
#include "tracking/face_source.h"
#include "tracking/quantile.h"

namespace floof {

TrackingBenchmark benchmark_tracking(std::string_view clip, std::int64_t max_frames) {
    const std::unique_ptr<FaceSource> source = open_face_source(clip);
    if (source->info().model.empty()) {
        fail("{}: has no pictures to track; give a video of a face", clip);
    }
    std::vector<float> times;
    for (std::int64_t frame = 0; frame < max_frames; ++frame) {
        const std::optional<FaceFrame> face = source->next();
        if (!face) {
            break;
        }
        if (face->found) {
            times.push_back(static_cast<float>(source->tracking_milliseconds()));
        }
    }
    if (times.empty()) {
        fail("{}: shows no face; give a video of one", clip);
    }
    return {source->info().model, std::ssize(times), quantile(times, 0.5F, std::identity())};
}

}  // namespace floof
