#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/scene_flags.h"
#include "cli/values.h"
#include "runtime/bench/benchmark.h"
#include "runtime/bench/sprite_cost.h"
#include "runtime/bench/strand_benchmark.h"

namespace floof {
namespace {

double number(const Json& json) {
    return json.get<double>();
}

void print_row(std::string_view what, std::string_view result, std::string_view detail = "") {
    fmt::print("  {:<32}{:>10}{}{}\n", what, result, detail.empty() ? "" : "   ", detail);
}

/// A row for the ratio of two measurements, which it also shows.
void print_ratio(std::string_view what, const Json& ratio, const Json& over, const Json& under, std::string_view unit) {
    print_row(what, fmt::format("{:.2f}x", number(ratio)),
              fmt::format("{0:.1f} {2} / {1:.1f} {2}", number(over), number(under), unit));
}

void print_avatar(const Json& avatar) {
    fmt::print("\n{} ({} triangles)\n", avatar["avatar"].get<std::string>(), avatar["triangles"].dump());
    print_ratio("reference / fast", avatar["speedup"], avatar["reference_ms"], avatar["fast_ms"], "ms");
    print_row("mean error, of 255", fmt::format("{:.2f}", number(avatar["mean_error"])), "in the worst frame");
    print_row("outline overlap", fmt::format("{:.2f}%", 100 * number(avatar["outline_overlap"])), "in the worst frame");
    print_ratio("64 layers / 16", avatar["layers_64_over_16"], avatar["layers_64_ms"], avatar["layers_16_ms"], "ms");
    print_row("GL objects made while steady", avatar["steady_gl_objects_made"].dump());
    const Json& start = avatar["first_frame"];
    for (const auto& [what, suffix] :
         {std::pair{"first frame", ""}, {"  without the shader cache", "_without_shader_cache"}}) {
        print_row(what, fmt::format("{:.2f} s", number(start[fmt::format("seconds{}", suffix)])),
                  fmt::format("{:.0f} MB", number(start[fmt::format("megabytes{}", suffix)])));
    }
    const Json& grooming = avatar["grooming"];
    print_row("furify", fmt::format("{:.0f} ms", number(grooming["furify_ms"])), "CPU time");
    for (const std::string brush : {"comb", "shave"}) {
        const Json& dab = grooming[brush + "_dab_ms"];
        print_ratio(brush + " dab / new renderer", number(dab) / std::max(number(grooming["rebuild_ms"]), 0.01), dab,
                    grooming["rebuild_ms"], "ms");
    }
    for (const auto& [pass, time] : avatar["fast_passes_ms"].items()) {
        print_row("pass: " + pass, fmt::format("{:.1f} ms", number(time)),
                  fmt::format("reference {:.1f} ms", avatar["reference_passes_ms"].value(pass, 0.0)));
    }
}

void print_strands(const Json& strands) {
    const Json& counts = strands["counts"];
    const Json& simulation = strands["simulation"];
    fmt::print("\nStrands on a ball, without shells\n");
    print_row(fmt::format("simulation, at {}", simulation["strands"].dump()),
              fmt::format("{:.1f}%", number(simulation["percent"])),
              fmt::format("{:.1f} ms / {:.1f} ms", number(simulation["ms"]), number(simulation["frame_ms"])));
    for (const auto& [what, key, unit] : {std::tuple{"time", "ms", "ms"}, {"memory", "megabytes", "MB"}}) {
        const Json& growth = strands[key];
        print_ratio(fmt::format("{}, {} / {}", what, counts[2].dump(), counts[0].dump()), growth["last_over_first"],
                    growth["each"][2], growth["each"][0], unit);
        print_row("  second half of the rise / first", fmt::format("{:.2f}x", number(growth["second_rise_over_first"])),
                  "1 is linear");
    }
    for (const Json& detail : strands["detail"]) {
        print_ratio(fmt::format("lod 1 / lod 0, at {}", detail["strands"].dump()), detail["ratio"],
                    detail["highest_ms"], detail["lowest_ms"], "ms");
        print_ratio("  less the bare ball's frame", detail["ratio_over_bare"], detail["highest_over_bare_ms"],
                    detail["lowest_over_bare_ms"], "ms");
    }
}

void print_whole_avatars(const Json& report) {
    fmt::print("{}, {} cores\n{}x{}, head framing, {} layers, read-back included, median of {} frames\n",
               report["renderer"].get<std::string>(), report["cores"].dump(), report["width"].dump(),
               report["height"].dump(), report["layers"].dump(), report["frames"].dump());
    for (const Json& whole : report["whole_avatars"]) {
        fmt::print("\n{}, with all its fur, by {} ({} surfaces)\n", whole["avatar"].get<std::string>(),
                   whole["timed_by"].get<std::string>(), whole["surfaces"].dump());
        print_ratio("reference / fast", whole["reference_over_fast"], whole["reference_ms"], whole["fast_ms"], "ms");
        print_ratio("fast / no fur", whole["fast_over_bare"], whole["fast_ms"], whole["bare_ms"], "ms");
        print_row("mean error, of 255", fmt::format("{:.2f}", number(whole["mean_error"])),
                  fmt::format("worst {:.0f}; outline overlap {:.2f}%", number(whole["worst_error"]),
                              100 * number(whole["outline_overlap"])));
        print_row("dispatches in a frame", whole["dispatches"].dump(),
                  fmt::format("barriers {}, flushes {}", whole["barriers"].dump(), whole["flushes"].dump()));
    }
}

void print_table(const Json& report) {
    print_whole_avatars(report);
    for (const Json& avatar : report["avatars"]) {
        print_avatar(avatar);
    }
    const Json& balls = report["triangle_scaling"];
    fmt::print("\nA ball of {} triangles / one of {}\n", balls["triangles"][1].dump(), balls["triangles"][0].dump());
    print_ratio("time", balls["time_ratio"], balls["ms"][1], balls["ms"][0], "ms");
    print_ratio("memory", balls["memory_ratio"], balls["megabytes"][1], balls["megabytes"][0], "MB");
    print_strands(report["strands"]);
    if (const Json& tracking = report["tracking"]; !tracking.is_null()) {
        fmt::print("\n{} ({})\n", tracking["clip"].get<std::string>(), tracking["model"].get<std::string>());
        print_row("a tracked frame, on one thread", fmt::format("{:.1f} ms", number(tracking["ms"])));
    }
}

void print_sprites(const Json& sprites) {
    fmt::print("\nSprite fur on {}: the whole frame / plain, then the sprite's pass alone / plain\n",
               sprites["avatar"].get<std::string>());
    for (const auto& [name, row] : sprites["cases"].items()) {
        std::string detail = fmt::format("{:.1f} ms; {:.2f}x, {:.1f} ms", number(row["frame_ms"]),
                                         number(row["pass_over_plain"]), number(row["pass_ms"]));
        if (row.contains("hairs")) {
            detail += fmt::format("; {} hairs baked in {:.2f} s", row["hairs"].dump(), number(row["bake_seconds"]));
        }
        print_row(name, fmt::format("{:.2f}x", number(row["frame_over_plain"])), detail);
    }
}

}  // namespace

void run_bench(const Arguments& arguments) {
    BenchmarkOptions options;
    std::optional<std::string> avatar;
    bool json = false;
    bool sprites = false;
    bool strands = false;
    bool speed_up = false;
    arguments.parse(std::vector<Option>{
        {"AVATAR", &avatar, "", fmt::format("{} The default is fox.", kAvatarHelp)},
        {"--also", &options.avatars, "AVATAR", "Another avatar to measure in the same run."},
        {"--material", &options.material, "NAME|FILE", "A preset for all surfaces, instead of the avatars' own."},
        groom_option(options.groom),
        {"--clip", &options.clip, "FILE", "A video of a face, to time tracking on."},
        {"--size", into(options.size, size_value), "WxH", "The picture's size; 1280x720 if not given."},
        {"--frames", into(options.frames, whole_value, 1, 100), "N",
         "How many frames each figure is the median of; 7 if not given."},
        {"--triangles", into(options.ball_triangles, whole_value, 100, 150'000), "N",
         "The smaller of the two balls that show how cost grows; 10000 if not given."},
        gpu_option(),
        {"--speed-up", &speed_up, "", "Measures whole avatars in both renderers and bare, and nothing else."},
        {"--sprites", &sprites, "", "Measures sprite fur and nothing else."},
        {"--strands", &strands, "", "Measures strand fur and nothing else."},
        {"--strand-count", into(options.strands, whole_value, 100, 100'000), "N",
         "The smallest coat of strands to measure; 10000 if not given."},
        {"--json", &json, "", "Prints JSON instead of a table."},
    });
    options.avatars.insert(options.avatars.begin(), avatar.value_or("fox"));
    if (speed_up) {
        const Json alone = run_speed_up_benchmark(options);
        json ? fmt::print("{}", format_json(alone)) : print_whole_avatars(alone);
        return;
    }
    if (strands) {
        const Json alone = run_strand_benchmark(options);
        json ? fmt::print("{}", format_json(alone)) : print_strands(alone["strands"]);
        return;
    }
    if (sprites) {
        const Json alone = {{"sprites", measure_sprites(options.size, options.frames)}};
        json ? fmt::print("{}", format_json(alone)) : print_sprites(alone["sprites"]);
        return;
    }
    Json report = run_benchmark(options);
    if (!avatar) {
        report["sprites"] = measure_sprites(options.size, options.frames);
    }
    json ? fmt::print("{}", format_json(report)) : print_table(report);
    if (!json && !avatar) {
        print_sprites(report["sprites"]);
    }
}

}  // namespace floof
