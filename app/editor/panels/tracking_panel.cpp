#include <fmt/core.h>

#include <cmath>

#include "animation/shape_map.h"
#include "editor/panels/panel.h"
#include "editor/panels/shared_rows.h"
#include "editor/ui/picture.h"
#include "editor/ui/theme.h"

namespace floof {
namespace {

class TrackingPanel final : public Panel {
public:
    void draw(Editor& editor) override {
        draw_source_picker(editor);
        draw_state(editor);
        if (section("Your face")) {
            draw_calibration(editor);
            preference_row(editor, "mirror");
            preference_row(editor, "smoothing");
            draw_preview(editor);
        }
        if (section("Shapes")) {
            draw_meters(editor);
        }
    }

    /// The camera's picture never comes back unasked, not even on returning to this tab.
    void hide(Editor& editor) override { set_preview(editor, false); }

private:
    void draw_source_picker(Editor& editor) {
        row_label("Source", "What moves the avatar.");
        std::optional<std::string> chosen;
        if (ImGui::BeginCombo("##source", source_title(editor.session.tracker().info()).c_str())) {
            if (ImGui::IsWindowAppearing()) {
                editor.attempt([&] { cameras_ = list_cameras(); });
            }
            for (const CameraInfo& camera : cameras_) {
                const std::string source = fmt::format("camera:{}", camera.index);
                ImGui::PushID(camera.index);
                chosen = list_item(camera.name, false, source) ? source : chosen;
                ImGui::PopID();
            }
            ImGui::PushID("other");
            chosen = cameras_.empty() && list_item("Camera", false, "none found") ? "camera" : chosen;
            ImGui::PopID();
            ImGui::PushID("demo");
            chosen = list_item("Demo performance", false) ? "demo" : chosen;
            ImGui::PopID();
            if (list_item("A clip or a recording…", false)) {
                browse_for_clip(editor);
            }
            editor.controls.name("source.file");
            ImGui::EndCombo();
        }
        editor.controls.name("source");
        if (chosen) {
            choose(editor, *chosen);
        }
    }

    void browse_for_clip(Editor& editor) {
        editor.files.ask({.title = "Play a clip or a recording",
                          .extensions = {".mp4", ".mkv", ".mov", ".webm", ".avi", ".mpg", ".jsonl"},
                          .on_chosen = [this, &editor](const std::filesystem::path& file) { choose(editor, file); }});
    }

    void choose(Editor& editor, const std::string& source) {
        set_preview(editor, false);
        editor.attempt([&] { editor.session.choose_source(source); });
    }

    void draw_state(Editor& editor) {
        Session& session = editor.session;
        const TrackingSummary summary = summarise_tracking(session);
        status_dot(summary.colour);
        paragraph(summary.words, theme::kText);
        const std::string problem =
            session.source_problem().empty() ? session.status().source_failure : session.source_problem();
        if (!problem.empty()) {
            hint(problem);
            if (ImGui::Button("Try again")) {
                choose(editor, std::string(session.preferences().source));
            }
        }
        if (const std::string& model = session.tracker().info().model; !model.empty()) {
            value_row("Face model", model);
        }
    }

    static void draw_calibration(Editor& editor) {
        Tracker& tracker = editor.session.tracker();
        if (const std::optional<float> progress = tracker.status().calibration_progress) {
            meter(editor.session.status().face.found ? "Hold still…" : "Waiting for a face…", *progress);
        } else {
            ImGui::BeginDisabled(tracker.info().calibrated);
            if (ImGui::Button("Calibrate", {-FLT_MIN, 0})) {
                tracker.calibrate();
            }
            ImGui::EndDisabled();
            editor.controls.name("Calibrate");
        }
        hint(tracker.info().calibrated ? "This source needs no calibration."
                                       : "Sit as you will stream, with a relaxed face and your mouth closed.");
    }

    void draw_preview(Editor& editor) {
        constexpr std::string_view kHelp = "Shows what the camera sees, here only. It is never sent or stored.";
        Tracker& tracker = editor.session.tracker();
        row_label("Show camera", kHelp);
        ImGui::BeginDisabled(tracker.info().model.empty());
        if (bool wanted = preview_on_; ImGui::Checkbox("##preview", &wanted)) {
            set_preview(editor, wanted);
        }
        ImGui::EndDisabled();
        editor.controls.name("Show camera");
        tooltip(kHelp);
        if (std::optional<Preview> preview = preview_on_ ? tracker.take_preview() : std::nullopt) {
            preview_.set(preview->image);
            landmarks_ = std::move(preview->landmarks);
        }
        if (preview_.empty()) {
            return;
        }
        const bool mirror = editor.session.preferences().mirror;
        preview_.place({ImGui::GetContentRegionAvail().x, em(16)}, mirror);
        editor.controls.name("camera preview");
        const ImVec2 corner = ImGui::GetItemRectMin();
        const ImVec2 size = ImGui::GetItemRectSize();
        for (const glm::vec2& landmark : landmarks_) {
            const glm::vec2 share = glm::clamp(landmark / preview_.size(), 0.0F, 1.0F);
            const ImVec2 at(corner.x + size.x * (mirror ? 1 - share.x : share.x), corner.y + size.y * share.y);
            ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + em(0.07F), at.y + em(0.07F)},
                                                      ImGui::GetColorU32(theme::kGood));
        }
    }

    void set_preview(Editor& editor, bool on) {
        if (std::exchange(preview_on_, on) != on) {
            editor.session.tracker().set_preview_enabled(on);
            preview_.clear();
        }
    }

    void draw_meters(Editor& editor) {
        const std::shared_ptr<const Avatar>& avatar = editor.document().scene().avatar;
        if (mapped_avatar_.lock() != avatar) {
            mapped_avatar_ = avatar;
            shape_map_.emplace(*avatar);
        }
        const FaceFrame& face = editor.session.status().face;
        hint(fmt::format("Head: yaw {}°, pitch {}°, roll {}°", std::lround(face.head.yaw), std::lround(face.head.pitch),
                         std::lround(face.head.roll)));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.15F)});
        for (std::size_t index = 0; index < kShapeCount; ++index) {
            const auto shape = static_cast<Shape>(index);
            const std::string& target = shape_map_->target(shape);
            ImGui::PushStyleVar(ImGuiStyleVar_Alpha, target.empty() ? 0.45F : 1);
            meter(shape_name(shape), face.shapes[shape], fmt::format("{:.2f}", face.shapes[shape]));
            ImGui::PopStyleVar();
            tooltip(target.empty() ? "This avatar has nothing for it to move." : "Moves " + target + ".");
        }
        ImGui::PopStyleVar();
    }

    std::vector<CameraInfo> cameras_;
    bool preview_on_ = false;
    Picture preview_;
    std::vector<glm::vec2> landmarks_;
    std::weak_ptr<const Avatar> mapped_avatar_;
    std::optional<ShapeMap> shape_map_;
};

}  // namespace

std::unique_ptr<Panel> make_tracking_panel() {
    return std::make_unique<TrackingPanel>();
}

}  // namespace floof
