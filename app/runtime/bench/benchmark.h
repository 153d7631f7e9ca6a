#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/json_file.h"
#include "document/auto_groom.h"

namespace floof {

struct BenchmarkOptions {
    std::vector<std::string> avatars;
    std::optional<std::string> material;
    std::optional<std::string> clip;
    glm::ivec2 size{1280, 720};
    int frames = 7;
    int ball_triangles = 10'000;  ///< And ten times as many.
    int strands = 10'000;         ///< Likewise.
    GroomMode groom = GroomMode::kAuto;
};

/// Measures everything in docs/internals/performance.md, which also describes the report. It makes its own context.
Json run_benchmark(const BenchmarkOptions& options);

/// Only the figures for whole avatars, which are also part of that report.
Json run_speed_up_benchmark(const BenchmarkOptions& options);

struct FurTimes {
    double furred_milliseconds = 0;
    double bare_milliseconds = 0;
};

/// A frame of the first avatar, by the clock. It makes its own context.
FurTimes time_with_and_without_fur(const BenchmarkOptions& options);

}  // namespace floof
