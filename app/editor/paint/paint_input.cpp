#include "editor/paint/paint_input.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>

#include "document/painted_document.h"
#include "editor/groom/brush_cursor.h"
#include "editor/ui/theme.h"

namespace floof {
namespace {

bool makes_strokes(PaintTool tool) {
    return tool == PaintTool::kBrush || tool == PaintTool::kEraser;
}

/// With Ctrl held, the brush picks up a colour.
PaintTool tool_in_hand(const Editor& editor) {
    const PaintTool tool = editor.front_tab == kPaintTab ? editor.paint.tool : PaintTool::kNone;
    return tool == PaintTool::kBrush && ImGui::GetIO().KeyCtrl ? PaintTool::kPicker : tool;
}

float paint_radius(const Editor& editor) {
    return editor.paint.radius / 100;
}

}  // namespace

std::string PaintInput::usage(const Editor& editor) {
    const PaintTool tool = tool_in_hand(editor);
    if (tool == PaintTool::kNone) {
        return "";
    }
    const char* action = tool == PaintTool::kBrush    ? "Drag to paint  ·  [ ] size"
                         : tool == PaintTool::kEraser ? "Drag to erase  ·  [ ] size"
                         : tool == PaintTool::kPicker ? "Click a colour to paint with"
                                                      : "Click the colour to change";
    return fmt::format("{}  ·  drag the backdrop to {}  ·  Esc when done", action,
                       editor.document().current().avatar->drawing ? "pan" : "orbit");
}

bool PaintInput::work(Editor& editor, const PictureFrame& frame, const ViewportFrame& shown) {
    const Document& document = editor.document().current();
    // An undo or a reload in mid-stroke ends it.
    if (!ImGui::IsItemActive() || !makes_strokes(tool_in_hand(editor)) ||
        (stroke_ && (document.avatar != canvas_->avatar() || document.paint != committed_))) {
        stroke_.reset();
        committed_.reset();
    }
    has_pointer_ = has_pointer_ && ImGui::IsItemActive();
    if (tool_in_hand(editor) == PaintTool::kNone || !(ImGui::IsItemHovered() || has_pointer_)) {
        return has_pointer_;
    }
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 place = frame.place_of(io.MousePos);
    editor.attempt([&] {
        if (const auto canvas = editor.paint.canvas_for(document); canvas != canvas_) {
            stroke_.reset();
            view_ = {};
            explained_.clear();
            canvas_ = canvas;
        }
        if (!canvas_) {
            return;
        }
        view_.update(canvas_->skin(), document, shown.scene.view.camera, shown.pose, shown.hidden);
        if (ImGui::IsItemActivated() && io.MouseDown[ImGuiMouseButton_Left] && !io.KeyShift && !io.KeyAlt) {
            press(editor, frame.place_of(io.MouseClickedPos[ImGuiMouseButton_Left]), shown);
        }
        if (stroke_ && ImGui::IsMousePosValid()) {
            drag(editor, place);
        }
    });
    if (canvas_ && (has_pointer_ || !ImGui::IsItemActive())) {
        ImGui::GetWindowDrawList()->PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
        draw_cursor(editor, place, frame);
        ImGui::GetWindowDrawList()->PopClipRect();
    }
    return has_pointer_;
}

void PaintInput::press(Editor& editor, glm::vec2 place, const ViewportFrame& shown) {
    PaintTools& tools = editor.paint;
    const PaintTool tool = tool_in_hand(editor);
    const Document& document = editor.document().current();
    const std::optional<SkinPoint> point = view_.pick(place);
    has_pointer_ = view_.is_near_skin(place, makes_strokes(tool) ? paint_radius(editor) : 0);
    if (has_pointer_ && makes_strokes(tool)) {
        tools.brush.erases = tool == PaintTool::kEraser;
        stroke_ = std::make_unique<ColourStroke>(*canvas_, tools.brush, paint_of(document), shown.hidden);
        committed_ = document.paint;
        last_dab_ = place;
        dab(editor, place);
        if (tool == PaintTool::kBrush) {
            tools.remember_colour();
        }
    } else if (point && tool == PaintTool::kPicker) {
        tools.brush.colour = canvas_->shown_colour(*point, paint_of(document));
        tools.tool = PaintTool::kBrush;
    } else if (point) {
        pick_recolour(editor, *point);
    }
}

void PaintInput::pick_recolour(Editor& editor, const SkinPoint& point) {
    constexpr float kMostlyPaint = 0.6F;
    Paint paint = paint_of(editor.document().current());
    if (canvas_->paint_at(point, paint).a > kMostlyPaint) {
        editor.session.notices.post(
            Severity::kInfo,
            "That is your own paint, and Recolour changes the colours under it. Brush over it in the new colour.");
        return;
    }
    // A click that was never given a new colour was only a first try.
    std::erase_if(paint.recolours, [](const Recolour& recolour) { return recolour.from == recolour.to; });
    editor.paint.recolour = canvas_->pick_recolour(point, paint);
    editor.document().edit([&](Document& changed) { set_paint(changed, paint); });
}

void PaintInput::dab(Editor& editor, glm::vec2 place) {
    const std::optional<SkinPoint> point = view_.pick(place);
    if (!point) {
        return;
    }
    stroke_->add(view_.dab_at(*point, paint_radius(editor), {0, 0}));
    const std::size_t surface = canvas_->skin().surface_of(point->triangle);
    const std::size_t plan = canvas_->plan_of(surface);
    explained_.resize(canvas_->plans().size());
    if (canvas_->plans()[plan].smears && !canvas_->is_eye_or_mouth(point->triangle) && !explained_[plan]) {
        explained_[plan] = true;
        editor.session.notices.post(
            Severity::kWarning,
            fmt::format("Parts of \"{}\" share their place in its texture, so paint may show elsewhere too. Floof "
                        "cannot part them, as that texture moves or both UV sets are in use.",
                        canvas_->avatar()->surfaces[surface].name));
    }
}

/// Dabs are evenly spaced along the pointer's path, so a stroke is the same at any speed or frame rate.
void PaintInput::drag(Editor& editor, glm::vec2 place) {
    constexpr float kSpacing = 0.2F;   // Of the radius.
    constexpr float kLongestJump = 4;  // In heights of the picture.
    const float spacing = kSpacing * paint_radius(editor);
    const glm::vec2 travel = place - last_dab_;
    for (int left = static_cast<int>(std::min(glm::length(travel), kLongestJump) / spacing); left > 0; --left) {
        last_dab_ += glm::normalize(travel) * spacing;
        dab(editor, last_dab_);
    }
    if (const Paint& paint = stroke_->paint(); paint != paint_of(editor.document().current())) {
        editor.document().edit(editor.paint.brush.erases ? "Erase" : "Paint",
                               [&](Document& document) { set_paint(document, paint); });
        committed_ = editor.document().current().paint;
    }
}

void PaintInput::draw_cursor(const Editor& editor, glm::vec2 place, const PictureFrame& frame) const {
    const ColourBrush& brush = editor.paint.brush;
    if (makes_strokes(tool_in_hand(editor))) {
        draw_brush_cursor(canvas_->skin(), view_, frame, place,
                          {paint_radius(editor), brush.softness, brush.symmetric});
        return;
    }
    draw_brush_cursor(canvas_->skin(), view_, frame, place, {});
    if (const std::optional<SkinPoint> point = view_.pick(place)) {
        const glm::vec3 colour =
            canvas_->shown_colour(*point, paint_of(editor.document().current()), PaintCanvas::Reading::kWorkingCopy);
        const ImVec2 pointer = frame.pixel_of(place);
        const ImVec2 centre(pointer.x + em(1.6F), pointer.y - em(1.6F));
        ImGui::GetWindowDrawList()->AddCircleFilled(centre, em(1.1F), IM_COL32_WHITE);
        ImGui::GetWindowDrawList()->AddCircleFilled(centre, em(0.95F), ImColor(colour.r, colour.g, colour.b));
    }
}

}  // namespace floof
