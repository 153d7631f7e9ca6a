#include <fmt/core.h>

#include <algorithm>

#include "editor/panels/output_rows.h"
#include "editor/panels/panel.h"
#include "editor/panels/shared_rows.h"
#include "editor/ui/theme.h"
#include "platform/gpu_choice.h"
#include "platform/headless_context.h"

namespace floof {
namespace {

class PerformancePanel final : public Panel {
public:
    void draw(Editor& editor) override {
        if (section("Broadcast")) {
            picture_rows(editor);
            preference_row(editor, "allow_fur_off");
        }
        if (section("Now")) {
            draw_quality(editor.session);
        }
        if (named_section(editor, "Graphics card", false)) {
            draw_gpu_choice(editor);
        }
        if (named_section(editor, "Where the time goes", false)) {
            hint("Drawn by " + editor.session.status().renderer);
            if (shares_with_window()) {
                hint("Pictures stay on the graphics card, unless an output needs them.");
                editor.controls.name("pictures stay on the card");
            }
            draw_passes(editor.session);
        }
    }

private:
    static void draw_gpu_choice(Editor& editor) {
        constexpr const char* kAutomatic = "Let Floof choose";
        const std::string& chosen = editor.session.preferences().gpu;
        std::vector<std::string> names = list_gpus();
        names.insert(names.begin(), kAutomatic);
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (const auto picked = picker("##gpu", chosen.empty() ? kAutomatic : chosen, names)) {
            editor.session.change_preferences(
                [&](Preferences& preferences) { preferences.gpu = *picked > 0 ? names[*picked] : ""; });
        }
        editor.controls.name("gpu");
        hint("A change takes effect when Floof next starts. It now draws with " + editor.session.status().renderer +
             ".");
    }

    static void draw_quality(Session& session) {
        const BroadcastStatus& status = session.status();
        const QualityLevel& level = quality_ladder()[status.level];
        value_row("Frame rate", fmt::format("{:.1f} a second", status.frames_per_second));
        value_row("Quality", fmt::format("{} (level {} of {})", level.name, status.level + 1, quality_ladder().size()),
                  "It drops when frames are late, and comes back when there is time to spare.");
        const std::string layers =
            session.document().current().avatar->drawing
                ? ""
                : fmt::format(", {:.0f}% of the layers", level.quality.fur ? 100 * level.quality.layers : 0);
        value_row("Drawn", fmt::format("{:.0f}% size{}", 100 * level.quality.resolution, layers));
        draw_delays(status);
        if (status.out_of_reach) {
            paragraph("This frame rate is out of reach. Choose a smaller size or a lower rate.", theme::kWarning);
        }
    }

    static void draw_passes(Session& session) {
        const BroadcastStatus& status = session.status();
        const double budget = 1000.0 / session.preferences().frames_per_second;
        const auto bar = [&](std::string_view name, double milliseconds) {
            meter(name, static_cast<float>(milliseconds / std::max(budget, status.frame_milliseconds)),
                  fmt::format("{:.1f} ms", milliseconds));
        };
        for (const PassTime& pass : status.passes) {
            bar(pass.name, pass.milliseconds);
        }
        bar(fmt::format("Whole frame, of {:.0f} ms", budget), status.frame_milliseconds);
        if (const double body = session.tracking.tracker().status().source.body_milliseconds; body > 0) {
            bar("Arms and hands, on another thread", body);
        }
        if (const double tracking = session.tracking.tracker().status().milliseconds_per_frame; tracking > 0) {
            bar("Tracking, at the same time", tracking);
        }
    }

    static void draw_delays(const BroadcastStatus& status) {
        for (const SinkStatus& sink : status.sinks) {
            const std::string delay = !sink.failure.empty()     ? "stopped:"
                                      : sink.delay_milliseconds ? fmt::format("{:.0f} ms to", *sink.delay_milliseconds)
                                                                : "no face yet for";
            const std::string missed = sink.dropped > 0 ? fmt::format(" ({} frames missed)", sink.dropped) : "";
            value_row("Delay", fmt::format("{} {}{}", delay, sink.description, missed),
                      "From the capture of your face until this output has its picture.");
        }
    }
};

}  // namespace

std::unique_ptr<Panel> make_performance_panel() {
    return std::make_unique<PerformancePanel>();
}

}  // namespace floof
