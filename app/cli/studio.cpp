#include "editor/main_window.h"
#include "output/sink_spec.h"

#include "cli/command.h"
#include "cli/input_flags.h"
#include "cli/progress.h"
#include "cli/scene_flags.h"
#include "cli/values.h"
#include "core/log.h"
#include "core/output_guard.h"
#include "core/paths.h"
#include "core/text.h"
#include "os/stop_signal.h"
#include "os/utf8.h"
#include "output/png_sequence.h"
#include "platform/window.h"
#include "runtime/offline.h"
#include "runtime/support/run_log.h"

namespace floof {
namespace {

/// What the studio does with nowhere to open its window.
void write_demo(StudioOptions options, std::string_view why) {
    constexpr std::int64_t kFrames = 45;
    options.scene.size = options.scene.size.value_or(glm::ivec2(480, 480));
    if (options.outputs.empty()) {
        options.outputs = {NumberedPath::escape((user_cache_dir() / "demo").string()) + "/%04d.png"};
    }
    const Scene scene = load_scene(options.avatar.value_or("fox"), options.scene);
    const bool plays_input = options.source && !options.source->starts_with("camera");
    TrackerOptions tracking{.settings = {.mirror = options.mirror}};
    options.inputs.apply_to(tracking.settings);
    note_input(os::to_path(tracking.settings.voice));  // The tracker opens it on another thread.
    Tracker tracker(open_face_source(plays_input ? *options.source : "demo"), tracking);
    log_info(fmt::format("{}, so the studio cannot open; writing a short demo to files instead", why));

    os::catch_stop_signals();
    Progress progress(kFrames);
    progress.finish(OfflineLoop(scene).run(tracker, open_sinks(options.outputs, {.most_frames = kFrames}),
                                           {kFrames, options.start_time, progress.reporter()}),
                    join(options.outputs, " and "));
}

}  // namespace

void run_studio(const Arguments& arguments) {
    StudioOptions options;
    SceneFlags flags;
    InputFlags inputs;
    arguments.parse(flags.after(inputs.after({
        {"AVATAR", &options.avatar, "", std::string(kAvatarHelp) + " The last one, unless given."},
        {"--input", &options.source, "SOURCE", source_help()},
        {"--output", &options.outputs, "SINK", sink_help()},
        {"--fps", into(options.frames_per_second, fps_value), "N", "The frame rate to hold."},
        {"--allow-fur-off", &options.allow_fur_off, "", "Let the fur go as a last resort, to hold the frame rate."},
        {"--mirror", &options.mirror, "", "Move as a reflection would."},
    })));
    start_run_log("studio");
    options.inputs = inputs.overrides(options.source);
    options.start_time = flags.time.value_or(0);
    options.scene = flags.scene;
    try {
        open_studio(options);
    } catch (const NoDisplay& reason) {
        write_demo(options, reason.what());
    }
}

}  // namespace floof
