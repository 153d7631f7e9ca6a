#include "studio/session.h"

#include "core/output_guard.h"
#include "platform/headless_context.h"

namespace floof {
namespace {

FrameBudget budget_of(const Preferences& preferences) {
    return {static_cast<double>(preferences.frames_per_second), preferences.allow_fur_off};
}

}  // namespace

Session::Session(const StudioOptions& options, std::vector<std::unique_ptr<FrameSink>> sinks,
                 const ShowProgress& show_progress)
    : renders_in_software(is_software_renderer(headless_renderer())),
      settings(options, renders_in_software, notices),
      workspace(options, settings, notices, show_progress),
      selection(document(), notices),
      placer(workspace),
      broadcast(workspace, std::move(sinks), {.budget = budget_of(preferences()), .start_time = options.start_time}),
      tracking(options, settings, broadcast.loop(), notices),
      outputs(options.outputs, settings, broadcast, tracking, notices) {
    stop_output_guard();  // The command line's outputs are open. From here on, see files/save_checks.h.
    editor_camera.reset(workspace.scene());
}

void Session::update() {
    if (workspace.update()) {
        selection.reset();
        comparison = {};
        editor_camera.reset(workspace.scene());
    }
    notices.attempt([&] { recipe_job.update(document()); });
    placer.update();
    broadcast.update(notices);
    notices.attempt([&] { tracking.update(); });
    notices.attempt([&] { outputs.update(); });
    exports.update(notices);
    settings.update(document());
}

void Session::change_preferences(const std::function<void(Preferences&)>& change) {
    settings.change_preferences(change);
    tracking.tracker().set_settings(tracking.conditioning());
    broadcast.loop().set_budget(budget_of(preferences()));
    view().width = preferences().width;
    view().height = preferences().height;
    placer.update();
}

std::optional<OpeningProgress> Session::opening_progress() const {
    OpeningProgress progress = workspace.progress();
    progress.can_cancel = workspace.opening();
    return workspace.opening() || broadcast.awaits_first_frame() ? std::optional(progress) : std::nullopt;
}

}  // namespace floof
