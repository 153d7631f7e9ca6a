#include "editor/layout.h"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>

#include "editor/guide.h"
#include "editor/help.h"
#include "editor/maker/sheet_view.h"
#include "editor/overlays.h"
#include "editor/ui/theme.h"
#include "editor/ui/unavailable.h"
#include "editor/ui/widgets.h"

namespace floof {
namespace {

constexpr ImGuiWindowFlags kFixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

float rail_width() {
    return IM_FLOOR(em(6.6F));
}

ImRect area_of(Place place) {
    const ImGuiViewport& window = *ImGui::GetMainViewport();
    const float top = ImGui::GetFrameHeight();
    const float bottom = window.Size.y - IM_FLOOR(em(1.8F));
    // The panels take a little of what a wide window has to spare.
    const float spare = std::clamp(window.Size.x - em(76), 0.0F, em(40));
    const float left = IM_FLOOR(em(12.5F) + 0.08F * spare);
    const float right = window.Size.x - rail_width() - IM_FLOOR(em(21.5F) + 0.12F * spare);
    switch (place) {
        case Place::kLeft:
            return {0, top, left, bottom};
        case Place::kCentre:
            return {left, top, right, bottom};
        case Place::kRight:
            return {right, top, window.Size.x - rail_width(), bottom};
        case Place::kBottom:
            break;
    }
    return {0, bottom, window.Size.x, window.Size.y};
}

/// Above the viewport, so that each pick is seen at once. In a narrow window it lies above the left panel too.
ImRect reference_sheet_area() {
    constexpr float kShare = 0.52F;
    const ImRect centre = area_of(Place::kCentre);
    return {centre.GetWidth() < em(26) ? 0 : centre.Min.x, centre.Min.y, centre.Max.x,
            centre.Min.y + IM_FLOOR(kShare * centre.GetHeight())};
}

/// Call ImGui::End after it.
void begin_area(const char* id, const ImRect& area, const ImVec2& padding, ImGuiWindowFlags flags,
                const ImVec4& colour = theme::kStage) {
    ImGui::SetNextWindowPos(area.Min);
    ImGui::SetNextWindowSize(area.GetSize());
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colour);
    ImGui::Begin(id, nullptr, kFixedWindow | ImGuiWindowFlags_NoBringToFrontOnFocus | flags);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(4);
}

/// The tabs, in a column under their headings, so that all are in view at any size.
void draw_rail(Editor& editor, std::span<PlacedPanel> panels) {
    constexpr std::array<std::pair<TabGroup, const char*>, 3> kGroups = {
        {{TabGroup::kCoat, "COAT"}, {TabGroup::kCharacter, "CHARACTER"}, {TabGroup::kLive, "STREAM"}}};
    const ImRect page = area_of(Place::kRight);
    begin_area("tabs", {page.Max.x, page.Min.y, page.Max.x + rail_width(), page.Max.y}, {em(0.3F), em(0.2F)},
               ImGuiWindowFlags_NoScrollbar);
    const auto is_shown = [&](const PlacedPanel& tab) {
        return tab.place == Place::kRight && tab.panel->applies(editor);
    };
    const float captions = static_cast<float>(kGroups.size()) * (caption_height() + ImGui::GetStyle().ItemSpacing.y);
    const float room =
        (ImGui::GetContentRegionAvail().y - captions) / static_cast<float>(std::ranges::count_if(panels, is_shown));
    for (const auto& [group, title] : kGroups) {
        bool first = true;
        for (const PlacedPanel& tab : panels) {
            if (tab.group != group || !is_shown(tab)) {
                continue;
            }
            if (std::exchange(first, false)) {
                caption(title);
            }
            if (tab_button(tab.title, editor.front_tab == tab.title, room)) {
                editor.front_tab = tab.title;
            }
            editor.controls.name(fmt::format("tab.{}", tab.title));
        }
    }
    ImGui::End();
}

/// The front tab if it is here and applies, or else the first panel here that applies.
PlacedPanel* panel_in_front(const Editor& editor, Place place, std::span<PlacedPanel> panels) {
    PlacedPanel* front = nullptr;
    for (PlacedPanel& panel : panels) {
        if (panel.place == place && (front == nullptr || editor.front_tab == panel.title) &&
            panel.panel->applies(editor)) {
            front = &panel;
        }
    }
    return front;
}

/// An edit made while another avatar opens would be lost with the one that is being replaced.
void grey_while_opening(const Editor& editor, const std::function<void()>& draw) {
    const Unavailable why(editor.session.workspace.opening(), "Another avatar is opening.");
    draw();
}

void draw_place(Editor& editor, Place place, std::span<PlacedPanel> panels) {
    PlacedPanel* front = panel_in_front(editor, place, panels);
    for (PlacedPanel& panel : panels) {
        if (panel.place == place && &panel != front) {
            panel.panel->hide(editor);
        }
    }
    if (place == Place::kRight) {
        editor.front_tab = front->title;
    }
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    ImRect area = area_of(place);
    const ImRect sheet = shows_reference_sheet(editor) ? reference_sheet_area() : ImRect();
    if (sheet.Overlaps(area)) {
        area.Min.y = sheet.Max.y;
    }
    if (place == Place::kCentre && shows_reference_sheet(editor)) {
        begin_area("reference sheet", sheet, padding, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse,
                   theme::kRaised);
        grey_while_opening(editor, [&] { draw_reference_sheet(editor); });
        ImGui::End();
    } else if (const float height = place == Place::kCentre ? IM_FLOOR(guide_height(editor)) : 0; height > 0) {
        area.Min.y += height;
        begin_area("guide", {area.Min.x, area.Min.y - height, area.Max.x, area.Min.y}, padding,
                   ImGuiWindowFlags_NoScrollbar, theme::kRaised);
        grey_while_opening(editor, [&] { draw_guide(editor); });
        ImGui::End();
    }
    const bool scrolls = place == Place::kLeft || place == Place::kRight;
    // The window is cleared to the panels' colour, which on a CPU is much cheaper than drawing it.
    begin_area(front->title, area, {padding.x, place == Place::kBottom ? em(0.4F) : padding.y},
               (place == Place::kCentre ? 0 : ImGuiWindowFlags_NoBackground) |
                   (scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
    grey_while_opening(editor, [&] { front->panel->draw(editor); });
    ImGui::End();
}

}  // namespace

void update_panels(Editor& editor, std::span<PlacedPanel> panels) {
    // A step of the history lasts from a press until the control is let go, which for typed text is after the release.
    History& history = editor.document().history();
    const ImGuiIO& io = ImGui::GetIO();
    const auto any = [](std::span<const bool> buttons) { return std::ranges::count(buttons, true) > 0; };
    if (any(io.MouseClicked) || !(any(io.MouseDown) || any(io.MouseReleased) || ImGui::IsAnyItemActive())) {
        history.end_gesture();
    }
    history.begin_gesture();
    editor.attempt([&] { editor.remote.update(editor.session, io.WantTextInput); });
    editor.attempt([&] { update_help(editor); });
    for (PlacedPanel& panel : panels) {
        editor.attempt([&] { panel.panel->update(editor); });
    }
}

void draw_editor(Editor& editor, std::span<PlacedPanel> panels) {
    if (key_pressed(ImGuiKey_Escape)) {
        ImGui::ClosePopupsExceptModals();  // Lists and menus. The dialogs handle the key themselves.
    }
    draw_menu(editor);
    draw_rail(editor, panels);
    for (const Place place : {Place::kLeft, Place::kCentre, Place::kRight, Place::kBottom}) {
        draw_place(editor, place, panels);
    }
    const ImRect centre = area_of(Place::kCentre);
    draw_notices(editor, {centre.GetCenter().x, centre.Max.y - em(2.4F)}, centre.GetWidth());
    if (const std::optional<OpeningProgress> progress = editor.session.opening_progress();
        progress && draw_opening(*progress, centre.GetCenter(), editor.controls)) {
        editor.session.workspace.cancel_opening();
    }
    draw_shortcut_list(editor);
    draw_pack_dialog(editor);
    // A question waits for the other dialogs, as ImGui shows one modal at a time.
    if (const std::function<void()> action = editor.files.open()   ? editor.files.draw(editor.controls, editor.session)
                                             : editor.names.open() ? editor.names.draw(editor.controls)
                                                                   : editor.question.draw(editor.controls)) {
        editor.attempt(action);
    }
}

}  // namespace floof
