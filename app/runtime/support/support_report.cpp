#include "runtime/support/support_report.h"

#include <fmt/core.h>

#include <thread>

#include "core/files.h"
#include "core/log.h"
#include "core/output_guard.h"
#include "core/paths.h"
#include "core/picture_match.h"
#include "core/text.h"
#include "core/version.h"
#include "gl/api.h"
#include "gl/driver_info.h"
#include "os/system.h"
#include "os/utf8.h"
#include "platform/headless_context.h"
#include "runtime/bench/benchmark.h"
#include "runtime/offline.h"
#include "runtime/scene_options.h"
#include "runtime/support/run_log.h"

namespace floof {
namespace {

/// By its path, as the user may have an avatar or a file of the same name.
std::filesystem::path bundled_fox() {
    return data_dir() / "avatars" / "fox";
}

ReportSection system_section() {
    const os::SystemInfo system = os::describe_system();
    return {"System",
            {{"Floof", std::string(version())},
             {"Written at", log_time()},
             {"System", system.name},
             {"Kernel", system.kernel},
             {"Desktop", system.desktop},
             {"Processor", fmt::format("{}, {} threads", system.processor, std::thread::hardware_concurrency())},
             {"Memory", fmt::format("{:.1f} GB", static_cast<double>(system.memory_bytes) / 1e9)}}};
}

void describe_driver(ReportSection& section) {
    const HeadlessContext context;
    const gl::DriverInfo driver = gl::describe_driver();
    section.rows = {{"Renderer", gl::renderer_name()},
                    {"Vendor", driver.vendor},
                    {"OpenGL", driver.version},
                    {"Shading language", driver.shading_language}};
}

void draw_test_picture(ReportSection& section) {
    Image expected = load_image(bundled_fox() / "thumbnail.png");
    Image drawn = render_still(load_scene(
        os::to_utf8(bundled_fox()), {.size = glm::ivec2(expected.width, expected.height), .framing = Framing::kHead}));
    const PictureMatch match = match_pictures(drawn, expected);
    // The limits within which the two renderers count as drawing the same picture.
    const bool matches = match.mean_error <= 3 && match.outline_overlap >= 0.98;
    section.rows = {{"Result", matches ? "It matches the expected picture." : "It differs from the expected picture."},
                    {"Error, of 255", fmt::format("mean {:.2f}, worst {:.0f}", match.mean_error, match.worst_error)},
                    {"Outline overlap", fmt::format("{:.2f}%", 100 * match.outline_overlap)}};
    section.pictures = {{"Drawn here", std::move(drawn)}, {"Expected", std::move(expected)}};
}

void run_short_benchmark(ReportSection& section) {
    const BenchmarkOptions options{.avatars = {os::to_utf8(bundled_fox())}, .frames = 5};
    const FurTimes times = time_with_and_without_fur(options);
    section.rows = {{"Method", fmt::format("The fox's head at {}x{}, read back; the median of {} frames.",
                                           options.size.x, options.size.y, options.frames)},
                    {"With fur", fmt::format("{:.1f} ms a frame", times.furred_milliseconds)},
                    {"Without fur", fmt::format("{:.1f} ms a frame", times.bare_milliseconds)}};
}

}  // namespace

void claim_report(const std::filesystem::path& file) {
    claim_output(file);
    if (has_content(file) && !is_report_page(file)) {
        require_force(file, "is not a report of Floof's");
    }
}

void write_support_report(const std::filesystem::path& file, std::vector<ReportRow> checks) {
    std::vector<ReportSection> sections = {system_section(), {"Devices and programs", std::move(checks)}};
    if (const std::string note = last_crash_note(); !note.empty()) {
        sections.push_back({"The last crash", {{"Note", std::string(trim(without_module_folders(note)))}}});
    }
    const std::vector<PersonalPath> hidden = personal_paths();
    for (const auto& [title, fill] : {std::pair{"Driver", &describe_driver},
                                      {"Test picture", &draw_test_picture},
                                      {"Benchmark", &run_short_benchmark}}) {
        ReportSection& section =
            sections.emplace_back(ReportSection{title, {{"Result", "Floof ended during this step."}}});
        write_file_atomically(file, report_page(sections, hidden));
        try {
            fill(section);
        } catch (const std::exception& error) {
            section.rows = {{"Result", fmt::format("It failed: {}", error.what())}};
        }
    }
    write_file_atomically(file, report_page(sections, hidden));
}

}  // namespace floof
