#include <algorithm>
#include <thread>
#include <utility>

#include "cli/command.h"
#include "cli/input_flags.h"
#include "cli/progress.h"
#include "cli/scene_flags.h"
#include "cli/sink_flags.h"
#include "cli/values.h"
#include "core/error.h"
#include "core/log.h"
#include "core/text.h"
#include "os/stop_signal.h"
#include "runtime/broadcast.h"
#include "runtime/offline.h"
#include "runtime/placed_camera.h"
#include "runtime/remote.h"
#include "runtime/support/run_log.h"

namespace floof {
namespace {

using Sinks = std::vector<std::unique_ptr<FrameSink>>;

std::string live_note(const BroadcastStatus& status) {
    const std::optional<double> delay = status.sinks.front().delay_milliseconds;
    return fmt::format(", quality: {}{}{}", to_lower(quality_ladder()[status.level].name),
                       delay ? fmt::format(", delay {:.0f} ms", *delay) : "", status.face.found ? "" : ", no face");
}

/// A change that cannot be drawn does not end a stream, as the last good picture stays on air.
bool cannot_draw(const BroadcastStatus& status) {
    return !status.stage.avatar && !status.stage.preparing && !status.stage.failure.empty();
}

bool is_over(const BroadcastStatus& status) {
    return !status.running || status.source_ended || cannot_draw(status);
}

/// Returns how many frames every sink took.
std::int64_t stream_live(const Scene& scene, std::unique_ptr<FaceSource> source, const TrackerOptions& tracking,
                         Sinks sinks, const BroadcastOptions& options, std::optional<int> redeem_port,
                         Progress& progress) {
    Broadcast broadcast(scene, std::move(sinks), options);
    StreamRemote remote(scene, broadcast.inbox(), /*hotkeys=*/true, redeem_port);
    SinkNews news;
    std::string failure;
    for (BroadcastStatus status = broadcast.status();
         news.follow(status.sinks) && !is_over(status) && !os::stop_requested(); status = broadcast.status()) {
        // The first frame compiles shaders, and a clip that started sooner would lose its opening.
        if (source && status.frames > 0) {
            broadcast.set_tracker(remote.follow(std::make_shared<Tracker>(std::exchange(source, nullptr), tracking)));
        }
        if (std::exchange(failure, status.stage.failure) != status.stage.failure && !failure.empty()) {
            log_warning(failure);
        }
        progress.update(status.frames, live_note(status));
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    broadcast.finish();

    const BroadcastStatus status = broadcast.status();
    if (cannot_draw(status) || !status.source_failure.empty()) {
        throw Error(cannot_draw(status) ? status.stage.failure : status.source_failure);
    }
    std::int64_t written = status.frames;
    for (const SinkStatus& sink : status.sinks) {
        written = std::min(written, static_cast<std::int64_t>(sink.written));
        if (sink.dropped > 0) {
            log_warning(fmt::format("{} could not keep up, and missed {} frames", sink.description, sink.dropped));
        }
    }
    return written;
}

std::int64_t stream_offline(const Scene& scene, std::unique_ptr<FaceSource> source, const TrackerOptions& tracking,
                            Sinks sinks, const BroadcastOptions& options, std::optional<int> redeem_port,
                            Progress& progress) {
    const auto tracker = std::make_shared<Tracker>(std::move(source), tracking);
    OfflineLoop loop(scene);
    // A job with an end must not be changed by keys that are pressed while it runs.
    std::optional<StreamRemote> remote;
    if (tracker->info().endless) {
        remote.emplace(scene, loop.inbox(), /*hotkeys=*/!options.frames, redeem_port).follow(tracker);
    } else if (redeem_port) {
        log_warning("--redeems does nothing for a stream that is not live and has an end");
    }
    return loop.run(*tracker, std::move(sinks), {options.frames, options.start_time, progress.reporter()});
}

}  // namespace

void run_stream(const Arguments& arguments) {
    std::string avatar;
    std::string input;
    std::vector<std::string> outputs;
    std::optional<double> rate;
    std::optional<int> redeem_port;
    TrackerOptions tracking;
    BroadcastOptions options;
    SceneFlags flags;
    InputFlags inputs;
    arguments.parse(flags.after(inputs.after({
        {"AVATAR", &avatar, "", kAvatarHelp},
        {"--input", &input, "SOURCE", source_help()},
        {"--output", &outputs, "SINK", sink_help(), true},
        {"--frames", into(options.frames, frames_value), "N", "Stop after this many frames."},
        {"--fps", into(rate, fps_value), "N",
         "Run live at this rate, trading quality to hold it. A camera is always live."},
        {"--allow-fur-off", &options.budget.may_turn_fur_off, "", "Live, let the fur go as a last resort."},
        {"--redeems", into(redeem_port, whole_value, 0, 65535), "PORT",
         fmt::format("Take cues as URLs on this port, such as {}.", kUsualRedeemPort)},
        {"--mirror", &tracking.settings.mirror, "", "Move as a reflection would."},
    })));
    if (outputs.empty()) {
        fail<UsageError>("--output is required, such as --output out/%04d.png; see `floof stream --help`");
    }
    start_run_log("stream");
    if (const std::optional<std::string> crash = take_crash_message()) {
        log_warning(*crash);
    }
    options.start_time = flags.time.value_or(0);

    Scene scene = load_scene(avatar, flags.scene);
    scene.view.fitted_cameras = fitted_cameras(scene.document, scene.view);
    std::unique_ptr<FaceSource> source = inputs.open(input, tracking, true);
    const SourceInfo info = describe_input(*source, tracking);
    SinkContext context = stream_context(outputs, input, tracking.settings.voice, info, rate);
    context.most_frames = options.frames || context.live ? options.frames : info.frame_count;
    Sinks sinks = open_sinks(outputs, context);
    const bool live = context.live;
    options.budget.frames_per_second = context.frame_rate;
    tracking.delivery = live ? Delivery::kNewestOnly : Delivery::kEveryItem;

    os::catch_stop_signals();
    if (info.endless && !options.frames) {
        log_info(fmt::format("streaming from {} until Ctrl-C", info.description));
    }
    Progress progress(context.most_frames);
    const std::int64_t written = (live ? stream_live : stream_offline)(
        scene, std::move(source), tracking, std::move(sinks), options, redeem_port, progress);
    progress.finish(written, join(outputs, " and "));
}

}  // namespace floof
