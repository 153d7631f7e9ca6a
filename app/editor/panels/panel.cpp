#include "editor/panels/panel.h"

namespace floof {

std::vector<PlacedPanel> make_panels() {
    std::vector<PlacedPanel> panels;
    panels.push_back({"Avatar", Place::kLeft, make_avatar_panel()});
    panels.push_back({"Comparison", Place::kCentre, make_comparison()});
    panels.push_back({"Viewport", Place::kCentre, make_viewport()});
    panels.push_back({"Presets", Place::kRight, make_presets_panel(), TabGroup::kCoat});
    panels.push_back({"Groom", Place::kRight, make_groom_panel(), TabGroup::kCoat});
    panels.push_back({"Fur", Place::kRight, make_fur_panel(), TabGroup::kCoat});
    panels.push_back({"Strands", Place::kRight, make_strands_panel(), TabGroup::kCoat});
    panels.push_back({"Mask", Place::kRight, make_mask_panel(), TabGroup::kCoat});
    panels.push_back({"Sprite", Place::kRight, make_sprite_panel(), TabGroup::kCoat});
    panels.push_back({"Expressions", Place::kRight, make_expressions_panel(), TabGroup::kCharacter});
    panels.push_back({"Rig", Place::kRight, make_rig_panel(), TabGroup::kCharacter});
    panels.push_back({"Lights", Place::kRight, make_lights_panel(), TabGroup::kCharacter});
    panels.push_back({"Tracking", Place::kRight, make_tracking_panel()});
    panels.push_back({"Output", Place::kRight, make_output_panel()});
    panels.push_back({"Performance", Place::kRight, make_performance_panel()});
    panels.push_back({"Status", Place::kBottom, make_status_bar()});
    return panels;
}

}  // namespace floof
