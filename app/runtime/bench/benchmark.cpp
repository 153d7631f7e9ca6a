#include "runtime/bench/benchmark.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <thread>

#include "core/log.h"
#include "core/picture_match.h"
#include "gl/api.h"
#include "os/utf8.h"
#include "platform/headless_context.h"
#include "runtime/bench/ball_model.h"
#include "runtime/bench/brush_cost.h"
#include "runtime/bench/frame_cost.h"
#include "runtime/bench/measured_run.h"
#include "runtime/bench/strand_benchmark.h"
#include "runtime/scene_options.h"
#include "tracking/benchmark.h"

namespace floof {
namespace {

constexpr int kLayers = 32;

/// A whole run of Floof that draws one frame.
RunCost first_frame(const std::string& avatar, const BenchmarkOptions& options,
                    std::vector<std::string> environment = {}) {
    std::vector<std::string> arguments = {
        "stream",   avatar, "--input", "demo", "--output", "null",
        "--frames", "1",    "--frame", "head", "--size",   fmt::format("{}x{}", options.size.x, options.size.y)};
    if (options.material) {
        arguments.insert(arguments.end(), {"--material", *options.material});
    }
    arguments.insert(arguments.end(), {"--groom", options.groom == GroomMode::kAuto ? "auto" : "none"});
    return run_self(std::move(arguments), std::move(environment));
}

Json measure_start(const std::string& avatar, const BenchmarkOptions& options) {
    const RunCost uncached =
        first_frame(avatar, options, {"MESA_SHADER_CACHE_DISABLE=true", "__GL_SHADER_DISK_CACHE=0"});
    first_frame(avatar, options);  // Fills the driver's shader cache.
    const RunCost cached = first_frame(avatar, options);
    return {{"seconds", rounded(cached.seconds)},
            {"megabytes", rounded(cached.megabytes, 0)},
            {"seconds_without_shader_cache", rounded(uncached.seconds)},
            {"megabytes_without_shader_cache", rounded(uncached.megabytes, 0)}};
}

Scene bench_scene(const std::string& avatar, const BenchmarkOptions& options, bool no_fur = false) {
    SceneOptions changes{.size = options.size, .framing = Framing::kHead, .groom = options.groom};
    changes.no_fur = no_fur;
    if (options.material) {
        changes.materials.push_back(*options.material);
    }
    return load_scene(avatar, changes);
}

Scene whole_with(Scene scene, RenderMethod method, int layers) {
    scene.view.method = method;
    for (Material& material : scene.document.materials) {
        if (material.shell) {
            material.shell->layers = layers;
        }
    }
    return scene;
}

Scene drawn_with(Scene scene, RenderMethod method, int layers) {
    for (Material& material : scene.document.materials) {
        material.strands = nullptr;  // They have figures of their own.
    }
    return whole_with(std::move(scene), method, layers);
}

PictureMatch worst_match(const FrameCost& fast, const FrameCost& reference) {
    PictureMatch worst;
    for (std::size_t frame = 0; frame < fast.pictures.size(); ++frame) {
        const PictureMatch match = match_pictures(fast.pictures[frame], reference.pictures[frame]);
        worst = {std::max(worst.mean_error, match.mean_error), std::max(worst.worst_error, match.worst_error),
                 std::min(worst.outline_overlap, match.outline_overlap)};
    }
    return worst;
}

/// Processor time is the steadier, but holds the drawing only where the processor draws.
double whole_frame_time(const FrameCost& cost) {
    return renders_in_software() ? cost.processor_milliseconds : cost.milliseconds;
}

/// With all its fur.
Json measure_whole(const std::string& avatar, const BenchmarkOptions& options) {
    const Scene scene = bench_scene(avatar, options);
    const std::array scenes = {whole_with(scene, RenderMethod::kFast, kLayers),
                               whole_with(scene, RenderMethod::kReference, kLayers),
                               bench_scene(avatar, options, /*no_fur=*/true)};
    const std::vector<FrameCost> costs = measure_frames(scenes, options.frames, /*times_passes=*/false);
    const double fast = whole_frame_time(costs[0]);
    const double reference = whole_frame_time(costs[1]);
    const double bare = whole_frame_time(costs[2]);
    const PictureMatch worst = worst_match(costs[0], costs[1]);
    return {{"avatar", avatar},
            {"surfaces", scene.document.materials.size()},
            {"timed_by", renders_in_software() ? "processor time" : "the clock"},
            {"fast_ms", rounded(fast)},
            {"reference_ms", rounded(reference)},
            {"bare_ms", rounded(bare)},
            {"fast_cpu_ms", rounded(costs[0].processor_milliseconds)},
            {"reference_cpu_ms", rounded(costs[1].processor_milliseconds)},
            {"bare_cpu_ms", rounded(costs[2].processor_milliseconds)},
            {"reference_over_fast", rounded(reference / fast)},
            {"fast_over_bare", rounded(fast / bare)},
            {"mean_error", rounded(worst.mean_error)},
            {"worst_error", rounded(worst.worst_error, 0)},
            {"outline_overlap", rounded(worst.outline_overlap, 4)},
            {"dispatches", costs[0].commands.dispatches},
            {"barriers", costs[0].commands.barriers},
            {"flushes", costs[0].commands.flushes}};
}

Json measure_all_whole(const BenchmarkOptions& options) {
    Json rows = Json::array();
    for (const std::string& avatar : options.avatars) {
        log_info("measuring the whole of " + avatar);
        rows.push_back(measure_whole(avatar, options));
    }
    return rows;
}

/// What every report starts with. It needs a current context.
Json describe_run(const BenchmarkOptions& options) {
    return {{"renderer", gl::renderer_name()},
            {"cores", std::thread::hardware_concurrency()},
            {"width", options.size.x},
            {"height", options.size.y},
            {"layers", kLayers},
            {"frames", options.frames}};
}

Json passes_of(const FrameCost& cost) {
    Json passes = Json::object();
    for (const PassTime& pass : cost.passes) {
        passes[std::string(pass.name)] = rounded(pass.milliseconds);
    }
    return passes;
}

Json measure_avatar(const std::string& avatar, const BenchmarkOptions& options) {
    const Scene scene = bench_scene(avatar, options);
    const std::array scenes = {drawn_with(scene, RenderMethod::kFast, kLayers),
                               drawn_with(scene, RenderMethod::kReference, kLayers),
                               drawn_with(scene, RenderMethod::kFast, 16), drawn_with(scene, RenderMethod::kFast, 64)};
    const std::vector<FrameCost> costs = measure_frames(scenes, options.frames);
    const FrameCost& fast = costs[0];
    const FrameCost& reference = costs[1];
    const PictureMatch worst = worst_match(fast, reference);
    return {{"avatar", avatar},
            {"triangles", scene.document.avatar->mesh.indices.size() / 3},
            {"fast_ms", rounded(fast.milliseconds)},
            {"reference_ms", rounded(reference.milliseconds)},
            {"speedup", rounded(reference.milliseconds / fast.milliseconds)},
            {"mean_error", rounded(worst.mean_error)},
            {"outline_overlap", rounded(worst.outline_overlap, 4)},
            {"layers_16_ms", rounded(costs[2].milliseconds)},
            {"layers_64_ms", rounded(costs[3].milliseconds)},
            {"layers_64_over_16", rounded(costs[3].milliseconds / costs[2].milliseconds)},
            {"steady_gl_objects_made", fast.gl_objects_made},
            {"fast_passes_ms", passes_of(fast)},
            {"reference_passes_ms", passes_of(reference)}};
}

Json measure_triangles(const std::array<BallModel, 2>& balls, const std::array<RunCost, 2>& runs,
                       const BenchmarkOptions& options) {
    const std::array scenes = {
        drawn_with(bench_scene(os::to_utf8(balls[0].path()), options), RenderMethod::kFast, kLayers),
        drawn_with(bench_scene(os::to_utf8(balls[1].path()), options), RenderMethod::kFast, kLayers)};
    const std::vector<FrameCost> costs = measure_frames(scenes, options.frames);
    return {{"triangles",
             {scenes[0].document.avatar->mesh.indices.size() / 3, scenes[1].document.avatar->mesh.indices.size() / 3}},
            {"ms", {rounded(costs[0].milliseconds), rounded(costs[1].milliseconds)}},
            {"megabytes", {rounded(runs[0].megabytes, 0), rounded(runs[1].megabytes, 0)}},
            {"time_ratio", rounded(costs[1].milliseconds / costs[0].milliseconds)},
            {"memory_ratio", rounded(runs[1].megabytes / runs[0].megabytes)}};
}

Json measure_tracking(const std::string& clip) {
    const TrackingBenchmark tracking = benchmark_tracking(clip);
    return {{"clip", clip},
            {"model", tracking.model},
            {"frames", tracking.tracked_frames},
            {"ms", rounded(tracking.median_milliseconds)}};
}

}  // namespace

Json run_benchmark(const BenchmarkOptions& options) {
    // Bad input is found first; then come the child runs, while this process is still smaller than they are.
    for (const std::string& avatar : options.avatars) {
        bench_scene(avatar, options);
    }
    log_info("measuring start-up");
    std::vector<Json> starts(options.avatars.size());
    std::ranges::transform(options.avatars, starts.begin(),
                           [&](const std::string& avatar) { return measure_start(avatar, options); });
    const std::array<BallModel, 2> balls = {BallModel(options.ball_triangles), BallModel(10 * options.ball_triangles)};
    first_frame(os::to_utf8(balls[0].path()), options);  // Or the first ball alone would pay for compiling shaders.
    const std::array ball_runs = {first_frame(os::to_utf8(balls[0].path()), options),
                                  first_frame(os::to_utf8(balls[1].path()), options)};
    const StrandBenchmark strands(options);
    const Json tracking = options.clip ? measure_tracking(*options.clip) : Json();

    const HeadlessContext context;
    Json avatars = Json::array();
    for (std::size_t index = 0; index < options.avatars.size(); ++index) {
        log_info("measuring " + options.avatars[index]);
        avatars.push_back(measure_avatar(options.avatars[index], options));
        avatars.back()["first_frame"] = starts[index];
        avatars.back()["grooming"] = measure_grooming(bench_scene(options.avatars[index], options).document);
    }
    log_info("measuring ten times the triangles");
    Json report = describe_run(options);
    report["avatars"] = avatars;
    report["triangle_scaling"] = measure_triangles(balls, ball_runs, options);
    report["strands"] = strands.measure();
    report["tracking"] = tracking;
    report["whole_avatars"] = measure_all_whole(options);
    return report;
}

FurTimes time_with_and_without_fur(const BenchmarkOptions& options) {
    const HeadlessContext context;
    const std::array scenes = {bench_scene(options.avatars.front(), options),
                               bench_scene(options.avatars.front(), options, /*no_fur=*/true)};
    const std::vector<FrameCost> costs = measure_frames(scenes, options.frames, /*times_passes=*/false);
    return {costs[0].milliseconds, costs[1].milliseconds};
}

Json run_speed_up_benchmark(const BenchmarkOptions& options) {
    const HeadlessContext context;
    Json report = describe_run(options);
    report["whole_avatars"] = measure_all_whole(options);
    return report;
}

}  // namespace floof
