#include "editor/ui/control_map.h"

#include <fmt/core.h>
#include <imgui.h>

#include "core/files.h"
#include "editor/ui/widgets.h"
#include "os/utf8.h"

namespace floof {

void ControlMap::name(std::string_view control) {
    if (ImGui::IsItemVisible()) {
        name_area(control, ImGui::GetItemRectMin(), ImGui::GetItemRectSize());
    }
}

void ControlMap::name_area(std::string_view control, const ImVec2& corner, const ImVec2& size) {
    if (!file_.empty()) {
        lines_ += fmt::format("{:.0f} {:.0f} {:.0f} {:.0f} {}\n", corner.x, corner.y, size.x, size.y, control);
    }
}

bool ControlMap::button(std::string_view control, const char* label, const ImVec2& size, bool accented) {
    const bool clicked = accented ? accent_button(label, size) : ImGui::Button(label, size);
    name(control);
    return clicked;
}

void ControlMap::publish() {
    // A dialog's field gets the keyboard a frame after it appears, and letters that come before then are lost.
    if (!file_.empty() && ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive()) {
        name_area("typing", {0, 0}, {0, 0});
    }
    if (lines_ != published_) {
        published_ = lines_;
        write_file_atomically(os::to_path(file_), lines_, Durability::kSurvivesCrash);
    }
    lines_.clear();
}

}  // namespace floof
