#include <algorithm>
#include <array>
#include <thread>

#include "cli/command.h"
#include "cli/doctor_check.h"
#include "cli/scene_flags.h"
#include "core/error.h"
#include "core/log.h"
#include "core/text.h"
#include "gl/api.h"
#include "os/folders.h"
#include "os/system.h"
#include "os/utf8.h"
#include "platform/gpu_choice.h"
#include "platform/headless_context.h"
#include "runtime/support/support_report.h"
#include "sound/microphone.h"
#include "tracking/body/body_model.h"
#include "tracking/face/face_model.h"
#include "tracking/face_source.h"
#include "tracking/video/capture.h"

namespace floof {
namespace {

Finding check_gl() {
    const HeadlessContext context;
    return {gl::renderer_name(),
            !renders_in_software()
                ? ""
                : fmt::format("This draws on the CPU, so keep the picture small. If you have a graphics card, "
                              "install its driver{}.",
                              graphics_card_advice())};
}

Finding check_gpus() {
    std::vector<std::string> numbered;
    for (const std::string& name : list_gpus()) {
        numbered.push_back(fmt::format("{}: {}", numbered.size() + 1, name));
    }
    if (numbered.empty()) {
        fail("the driver lists none; update it");
    }
    return {join(numbered, "; ")};
}

Finding check_cameras() {
    constexpr const char* kIfBusy = "If it is Floof's own studio that has the camera, nothing is wrong.";
    std::vector<std::string> usable;
    std::vector<std::string> problems;
    bool is_one_busy = false;
    for (const CameraInfo& camera : list_cameras()) {
        try {
            usable.push_back(check_camera(fmt::format("camera:{}", camera.index)));
        } catch (const Error& error) {
            problems.emplace_back(error.what());
            is_one_busy = is_one_busy || dynamic_cast<const Busy*>(&error) != nullptr;
        }
    }
    if (is_one_busy) {
        problems.emplace_back(kIfBusy);
    }
    if (usable.empty() || std::ranges::all_of(list_cameras(), &CameraInfo::is_virtual)) {
        try {
            usable = {check_camera("camera")};  // It throws the reason.
        } catch (const Busy& error) {
            return {error.what(), kIfBusy};
        }
    }
    make_camera_capture();
    return {join(usable), join(problems, ". ")};
}

Finding check_model() {
    const std::filesystem::path path = find_face_model();
    const FaceModel model = load_face_model(path);
    return {fmt::format("{}, in {}", model.name(), path.string()),
            model.shapes ? "" : "For gaze and all the shapes, run floof get-face-model --full."};
}

Finding check_body_model() {
    const std::filesystem::path folder = find_body_model();
    load_body_model(folder);
    return {"in " + folder.string()};
}

Finding check_microphone() {
    std::vector<std::string> others;
    for (const MicrophoneInfo& microphone : list_microphones()) {
        others.push_back(fmt::format("mic:{} ({})", microphone.name, microphone.description));
    }
    const std::string choices = others.empty() ? "" : "; there is also " + join(others);
    bool silent = true;
    try {
        const std::unique_ptr<Microphone> microphone = open_microphone();
        for (int attempt = 0; attempt < 20 && silent; ++attempt) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
            silent = std::ranges::all_of(microphone->read(), [](float sample) { return sample == 0; });
        }
    } catch (const Error& error) {
        fail("{}{}", error.what(), choices);
    }
    return {"the default one opens" + choices,
            silent ? "It gave only silence. Unmute it, or choose another in the system's sound settings." : ""};
}

Finding check_ffmpeg() {
    if (const std::optional<std::filesystem::path> program = os::find_program("ffmpeg")) {
        return {os::to_utf8(*program)};
    }
    fail("it is not on the PATH; {}", os::install_advice("ffmpeg"));
}

constexpr std::array kChecks = {
    Check{"OpenGL", "", check_gl},
    Check{"GPUs", "choosing a graphics card with --gpu, or in the Performance tab", check_gpus},
    Check{"Display", "the studio and the capture window", check_display},
    Check{"Camera", "tracking from a webcam; a phone or your voice will do instead", check_cameras},
    Check{"Face model", "tracking from a webcam or a clip", check_model},
    Check{"Body model", "tracking the arms and hands", check_body_model},
    Check{"Microphone", "live lip sync, and sound in live recordings", check_microphone},
    Check{"FFmpeg", "video recordings, and lip sync from a file", check_ffmpeg},
};

ReportRow print_finding(std::string_view mark, std::string_view name, std::string_view summary, std::string_view more) {
    fmt::print("{:<9}{:<14}{}\n", mark, name, summary);
    if (!more.empty()) {
        fmt::print("{:<23}{}\n", "", more);
    }
    return {std::string(name), fmt::format("{}: {}{}{}", mark, summary, more.empty() ? "" : "\n", more)};
}

}  // namespace

void run_doctor(const Arguments& arguments) {
    bool reports = false;
    std::optional<std::string> out;
    arguments.parse(std::vector<Option>{
        {"--report", &reports, "", "Also writes a file to send with a bug report."},
        {"--out", &out, "FILE.html", "Where to write the report; floof-report.html if not given."},
        gpu_option(),
    });
    reports = reports || out;
    const std::filesystem::path report = os::to_path(out.value_or("floof-report.html"));
    if (reports) {
        claim_report(report);
    }
    std::vector<ReportRow> rows;
    std::vector<std::string> essential;
    std::vector<Check> checks(kChecks.begin(), kChecks.end());
    std::ranges::copy(output_checks(), std::back_inserter(checks));
    for (const Check& check : checks) {
        try {
            const Finding finding = check.run();
            rows.push_back(
                print_finding(finding.advice.empty() ? "ok" : "note", check.name, finding.summary, finding.advice));
        } catch (const std::exception& error) {
            if (check.needed_for.empty()) {
                essential.emplace_back(check.name);
            }
            rows.push_back(
                print_finding("missing", check.name, error.what(),
                              check.needed_for.empty() ? "" : fmt::format("Needed only for {}.", check.needed_for)));
        }
    }
    if (reports) {
        std::fflush(stdout);
        log_info("drawing a test picture, and timing a few frames");
        write_support_report(report, std::move(rows));
        log_info(fmt::format("wrote {}, and sent it nowhere; open it in a browser to read it", os::to_utf8(report)));
    }
    if (!essential.empty()) {
        fail("Floof cannot run until {} works; its row says how to fix it", join(essential, " and "));
    }
}

}  // namespace floof
