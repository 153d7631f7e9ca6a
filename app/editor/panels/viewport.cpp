#include <algorithm>

#include "editor/groom/brush_input.h"
#include "editor/groom/part_highlight.h"
#include "editor/paint/paint_input.h"
#include "editor/panels/centre_picture.h"
#include "editor/panels/panel.h"
#include "editor/panels/pet_input.h"
#include "editor/panels/prop_handles.h"
#include "editor/picture_drop.h"
#include "editor/ui/theme.h"
#include "editor/ui/widgets.h"
#include "studio/previews/plain_name.h"

namespace floof {
namespace {

/// Shows the avatar through the editor's camera, with the output as an inset, and takes the brushes' strokes.
class Viewport final : public Panel {
public:
    void update(Editor& editor) override {
        if (const std::shared_ptr<const Image> image = editor.feed.take()) {
            editor.output_picture.set(*image);
        }
        editor.output_picture.set(editor.feed.textures());
        if (std::exchange(opening_, editor.session.workspace.avatars_opened()) != opening_) {
            shown_.reset();
        }
    }

    void draw(Editor& editor) override {
        draw_toolbar(editor);
        const PictureFrame frame = room_for_picture();
        take_picture(editor);
        if (!shown_ || editor.output_picture.empty()) {
            const std::string& failure = editor.session.status().stage.failure;
            hint(!failure.empty() ? failure : !failure_.empty() ? failure_ : "Growing fur…");
            request_picture(editor, frame);
            return;
        }
        draw_picture(editor, frame);
        ImGui::InvisibleButton(
            "picture", {frame.size.x, frame.size.y},
            ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
        editor.controls.name("viewport");
        take_picture_dropped_on_avatar(editor, frame, *shown_);
        if (is_held_still(editor)) {
            editor.controls.name("viewport at rest");
        }
        if (highlight_.draw(editor.groom.lit_part, frame, *shown_)) {
            editor.controls.name("viewport with a part lit");
        }
        // After a reload, the picture is of the old mesh for a moment.
        const bool is_current = shown_->scene.document.avatar == editor.document().current().avatar;
        if (is_current && !brush_.work(editor, frame, *shown_) && !paint_.work(editor, frame, *shown_) &&
            !prop_handles_.work(editor, frame, *shown_) && !pet_.work(editor, frame, *shown_)) {
            const ImGuiIO& io = ImGui::GetIO();
            drag_editor_camera(editor, frame, io.MouseDown[ImGuiMouseButton_Left] && !io.KeyShift);
            zoom_editor_camera(editor, frame, shown_->pose.get());
        }
        request_picture(editor, frame);
        draw_output_inset(editor, frame);
        const std::string painting = PaintInput::usage(editor);
        draw_usage(!painting.empty() ? painting
                   : pet_.is_on() && editor.front_tab != kGroomTab
                       ? "Drag over the avatar to pet it  ·  viewers see the fur move"
                       : BrushInput::usage(editor));
    }

private:
    static bool wants_still(const Editor& editor) {
        return (editor.groom.hold_still && editor.front_tab == kGroomTab) ||
               (editor.paint.hold_still && editor.front_tab == kPaintTab);
    }
    bool is_held_still(const Editor& editor) const { return wants_still(editor) && shown_ && !shown_->pose; }

    void draw_toolbar(Editor& editor) {
        if (const std::optional<Framing> framing = framing_buttons(editor, "")) {
            editor.session.editor_camera.frame(*framing);
        }
        ImGui::SameLine(0, em(1));
        pet_.draw_switch(editor);
        ImGui::SameLine();
        const ParameterInfo& backdrop = *find_parameter(preference_parameters(), "backdrop");
        ImGui::GetContentRegionAvail().x < em(10) ? ImGui::NewLine()
                                                  : ImGui::SameLine(ImGui::GetContentRegionMax().x - em(10));
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("Backdrop");
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
        std::vector<std::string> names;
        std::ranges::transform(backdrop.choices, std::back_inserter(names), plain_name);
        if (const auto picked = picker("##backdrop", plain_name(editor.session.preferences().backdrop), names)) {
            editor.session.change_preferences(
                [&](Preferences& preferences) { preferences.backdrop = backdrop.choices[*picked]; });
        }
        editor.controls.name("backdrop");
        tooltip(backdrop.help);
    }

    void request_picture(Editor& editor, const PictureFrame& frame) {
        const Session& session = editor.session;
        if (!renderer_) {
            renderer_.emplace(session.renders_in_software, Window::wake);
        }
        ViewportFrame wanted = viewport_frame(editor_scene(editor, frame), session.status().stage, wants_still(editor));
        if (!editor.placed_prop.empty()) {  // It can be placed before viewers see it.
            wanted.prop_names.insert(editor.placed_prop);
        }
        renderer_->request(wanted,
                           session.status().frame_milliseconds * session.preferences().frames_per_second / 1000);
    }

    void take_picture(Editor& editor) {
        try {
            std::optional<ViewportPicture> picture = renderer_ ? renderer_->take() : std::nullopt;
            // One that was begun before Hold still must not move the avatar under the brush.
            if (picture && !(picture->frame.pose && is_held_still(editor))) {
                picture->image ? picture_.set(*picture->image) : picture_.set(renderer_->textures());
                shown_ = std::move(picture->frame);
                failure_.clear();
            }
        } catch (const std::exception& error) {
            if (std::exchange(failure_, error.what()) != failure_) {
                editor.session.notices.post(Severity::kError, failure_);
            }
        }
    }

    /// While the window is being resized the picture has another shape. It keeps its height, as the camera does.
    void draw_picture(const Editor& editor, const PictureFrame& frame) {
        const glm::vec2 end = frame.corner + frame.size;
        const glm::vec2 size(std::round(frame.size.y * shown_->scene.view.aspect()), frame.size.y);
        draw_backdrop(editor, frame);
        ImGui::PushClipRect({frame.corner.x, frame.corner.y}, {end.x, end.y}, true);
        picture_.draw(glm::floor(frame.corner + (frame.size - size) / 2.0F), size);
        ImGui::PopClipRect();
    }

    std::optional<ViewportRenderer> renderer_;
    std::uint64_t opening_ = 0;
    GuiPicture picture_;
    std::optional<ViewportFrame> shown_;
    std::string failure_;
    BrushInput brush_;
    PaintInput paint_;
    PetInput pet_;
    PropHandles prop_handles_;
    PartHighlight highlight_;
};

}  // namespace

std::unique_ptr<Panel> make_viewport() {
    return std::make_unique<Viewport>();
}

}  // namespace floof
