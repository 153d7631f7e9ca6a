#include "editor/ui/file_button.h"

#include "editor/ui/theme.h"

namespace floof {

FileButton file_button(const std::string& name) {
    FileButton pressed = FileButton::kNone;
    const float clear_width = name.empty() ? 0 : ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
    const std::string label = (name.empty() ? "Choose an image…" : name) + "###file";
    ImGui::BeginGroup();
    if (ImGui::Button(label.c_str(), {ImGui::GetContentRegionAvail().x - clear_width, 0})) {
        pressed = FileButton::kChoose;
    }
    if (!name.empty()) {
        ImGui::SameLine();
        pressed = ImGui::Button("×", {ImGui::GetFrameHeight(), 0}) ? FileButton::kClear : pressed;
    }
    ImGui::EndGroup();
    return pressed;
}

}  // namespace floof
