#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "editor/panels/panel.h"
#include "editor/panels/shared_rows.h"
#include "editor/ui/theme.h"

namespace floof {
namespace {

constexpr std::array<glm::ivec2, 8> kSizes = {
    {{360, 360}, {480, 480}, {720, 720}, {1080, 1080}, {960, 540}, {1280, 720}, {1920, 1080}, {2560, 1440}}};
constexpr std::array kFrameRates = {4, 6, 8, 10, 12, 15, 20, 24, 30, 60};

std::string size_name(glm::ivec2 size) {
    return fmt::format("{} × {}", size.x, size.y);
}

std::string rate_name(int rate) {
    return fmt::format("{} a second", rate);
}

/// A row that offers `values` by name. Gives the one just picked.
template <typename Type, std::size_t kCount>
std::optional<Type> pick_from(const char* label, std::string_view help, const std::array<Type, kCount>& values,
                              Type current, std::string (*name)(Type)) {
    std::array<std::string, kCount> names;
    std::ranges::transform(values, names.begin(), name);
    row_label(label, help);
    const std::optional<std::size_t> index = picker(fmt::format("##{}", label).c_str(), name(current), names);
    return index ? std::optional(values[*index]) : std::nullopt;
}

class PerformancePanel final : public Panel {
public:
    void draw(Editor& editor) override {
        hint(editor.session.status().renderer);
        if (section("Broadcast")) {
            draw_targets(editor);
        }
        if (section("Now")) {
            draw_quality(editor.session);
        }
        if (section("Time per pass")) {
            draw_passes(editor.session);
        }
    }

private:
    static void draw_targets(Editor& editor) {
        Session& session = editor.session;
        const Preferences& now = session.preferences();
        if (const std::optional<glm::ivec2> size = pick_from("Size", "In pixels, whatever the size of this window.",
                                                             kSizes, {now.width, now.height}, size_name)) {
            session.change_preferences([&](Preferences& preferences) {
                preferences.width = size->x;
                preferences.height = size->y;
            });
        }
        if (const std::optional<int> rate = pick_from("Frame rate", "Floof lowers the quality to hold it.", kFrameRates,
                                                      now.frames_per_second, rate_name)) {
            session.change_preferences([&](Preferences& preferences) { preferences.frames_per_second = *rate; });
        }
        preference_row(editor, "allow_fur_off");
    }

    static void draw_quality(const Session& session) {
        const BroadcastStatus& status = session.status();
        const QualityLevel& level = quality_ladder()[status.level];
        value_row("Frame rate", fmt::format("{:.1f} a second", status.frames_per_second));
        value_row("Quality", fmt::format("{} (level {} of {})", level.name, status.level + 1, quality_ladder().size()),
                  "It drops when frames are late, and comes back when there is time to spare.");
        value_row("Drawn", fmt::format("{:.0f}% size, {:.0f}% of the layers", 100 * level.quality.resolution,
                                       level.quality.fur ? 100 * level.quality.layers : 0));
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
        if (const double tracking = session.tracker().status().milliseconds_per_frame; tracking > 0) {
            bar("Tracking, on its own thread", tracking);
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
