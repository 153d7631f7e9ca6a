#include "editor/layout.h"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>

#include "editor/menu.h"
#include "editor/ui/theme.h"
#include "editor/ui/widgets.h"

namespace floof {
namespace {

constexpr ImGuiWindowFlags kFixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

ImRect area_of(Place place) {
    const ImGuiViewport& window = *ImGui::GetMainViewport();
    const float top = ImGui::GetFrameHeight();
    const float bottom = window.Size.y - IM_FLOOR(em(1.8F));
    const float left = IM_FLOOR(em(14));
    const float right = window.Size.x - IM_FLOOR(em(22.5F));
    switch (place) {
        case Place::kLeft:
            return {0, top, left, bottom};
        case Place::kCentre:
            return {left, top, right, bottom};
        case Place::kRight:
            return {right, top, window.Size.x, bottom};
        case Place::kBottom:
            break;
    }
    return {0, bottom, window.Size.x, window.Size.y};
}

void draw_tabs(Editor& editor, std::span<PlacedPanel* const> tabs) {
    if (!ImGui::BeginTabBar("tabs")) {
        return;
    }
    for (PlacedPanel* tab : tabs) {
        const bool in_front = ImGui::BeginTabItem(tab->title);
        editor.controls.name(fmt::format("tab.{}", tab->title));
        if (in_front) {
            ImGui::BeginChild("page");
            tab->panel->draw(editor);
            ImGui::EndChild();
            ImGui::EndTabItem();
        } else {
            tab->panel->hide(editor);
        }
    }
    ImGui::EndTabBar();
}

void draw_place(Editor& editor, Place place, std::span<PlacedPanel> panels) {
    std::vector<PlacedPanel*> here;
    for (PlacedPanel& panel : panels) {
        if (panel.place == place) {
            here.push_back(&panel);
        }
    }
    const ImRect area = area_of(place);
    ImGui::SetNextWindowPos(area.Min);
    ImGui::SetNextWindowSize(area.GetSize());
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding.x, place == Place::kBottom ? em(0.4F) : padding.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, theme::kStage);
    // The window is cleared to the panels' colour, which on a CPU is much cheaper than drawing it.
    ImGui::Begin(here.front()->title, nullptr,
                 kFixedWindow | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     (place == Place::kCentre ? 0 : ImGuiWindowFlags_NoBackground) |
                     (place == Place::kLeft ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);
    // An edit made now would be lost with the avatar that is being replaced.
    ImGui::BeginDisabled(editor.session.opening());
    if (here.size() == 1) {
        here.front()->panel->draw(editor);
    } else {
        draw_tabs(editor, here);
    }
    ImGui::EndDisabled();
    ImGui::End();
}

/// Stacks the newest notices up from the foot of the viewport.
void draw_notices(Editor& editor) {
    constexpr std::size_t kMostShown = 3;
    const std::vector<Notice>& notices = editor.session.notices().current();
    const ImRect area = area_of(Place::kCentre);
    float foot = area.Max.y - em(2.4F);
    std::optional<std::size_t> dismissed;
    for (std::size_t age = 0; age < std::min(notices.size(), kMostShown); ++age) {
        const std::size_t index = notices.size() - 1 - age;
        const Severity severity = notices[index].severity;
        const ImVec4& colour = severity == Severity::kError     ? theme::kError
                               : severity == Severity::kWarning ? theme::kWarning
                                                                : theme::kGood;
        ImGui::SetNextWindowPos({area.GetCenter().x, foot}, ImGuiCond_Always, {0.5F, 1});
        ImGui::SetNextWindowSize({std::min(area.GetWidth() - em(3), em(36)), 0});
        ImGui::Begin(fmt::format("notice {}", age).c_str(), nullptr, kFixedWindow | ImGuiWindowFlags_NoScrollbar);
        status_dot(colour);
        const float button_start = ImGui::GetContentRegionMax().x - em(1.6F);
        ImGui::PushTextWrapPos(button_start - em(0.3F));
        text(notices[index].text);
        ImGui::PopTextWrapPos();
        ImGui::SameLine(button_start);
        dismissed = ImGui::SmallButton("×") ? index : dismissed;
        editor.controls.name(severity == Severity::kError ? "dismiss error" : "dismiss notice");
        foot -= ImGui::GetWindowHeight() + em(0.4F);
        ImGui::End();
    }
    if (dismissed) {
        editor.session.notices().dismiss(*dismissed);
    }
}

}  // namespace

void draw_editor(Editor& editor, std::span<PlacedPanel> panels) {
    if (key_pressed(ImGuiKey_Escape)) {
        ImGui::ClosePopupsExceptModals();  // Lists and menus. The dialogs handle the key themselves.
    }
    draw_menu(editor);
    for (const Place place : {Place::kLeft, Place::kCentre, Place::kRight, Place::kBottom}) {
        draw_place(editor, place, panels);
    }
    draw_notices(editor);
    // A question waits for the file dialog, as ImGui shows one modal at a time.
    if (const std::function<void()> action =
            editor.files.open() ? editor.files.draw(editor.controls) : editor.question.draw(editor.controls)) {
        editor.attempt(action);
    }
}

}  // namespace floof
