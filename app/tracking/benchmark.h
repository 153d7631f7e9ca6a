#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace floof {

struct TrackingBenchmark {
    std::string model;
    std::int64_t tracked_frames = 0;  ///< Those with a face.
    double median_milliseconds = 0;
};

/// Times the frames of a clip that show a face, on this thread alone, without decoding.
/// Throws Error if it is not a clip or shows no face.
TrackingBenchmark benchmark_tracking(std::string_view clip, std::int64_t max_frames = 600);

}  // namespace floof
