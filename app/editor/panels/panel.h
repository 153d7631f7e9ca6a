#pragma once

#include <memory>
#include <vector>

#include "editor/editor.h"

namespace floof {

class Panel {
public:
    virtual ~Panel() = default;

    virtual void draw(Editor& editor) = 0;

    /// Called in place of draw() while another tab is in front.
    virtual void hide(Editor& /*editor*/) {}

    /// Called before anything is drawn, at least four times a second, even behind another tab or while minimised.
    /// It may read ImGui's input. What it throws becomes a notice.
    virtual void update(Editor& /*editor*/) {}

    /// Whether it has anything to offer for this avatar. If not, its tab is left out.
    virtual bool applies(const Editor& /*editor*/) const { return true; }
};

/// The panels on the right are tabs. Any other place shows the first of its panels that applies.
enum class Place { kLeft, kCentre, kRight, kBottom };

/// The heading that a tab stands under.
enum class TabGroup { kCoat, kCharacter, kLive };

struct PlacedPanel {
    const char* title;
    Place place;
    std::unique_ptr<Panel> panel;
    TabGroup group = TabGroup::kLive;
};

/// Each panel has its own file, and a row in this list.
std::vector<PlacedPanel> make_panels();

std::unique_ptr<Panel> make_avatar_panel();
std::unique_ptr<Panel> make_comparison();
std::unique_ptr<Panel> make_expressions_panel();
std::unique_ptr<Panel> make_fur_panel();
std::unique_ptr<Panel> make_groom_panel();
std::unique_ptr<Panel> make_lights_panel();
std::unique_ptr<Panel> make_mask_panel();
std::unique_ptr<Panel> make_output_panel();
std::unique_ptr<Panel> make_performance_panel();
std::unique_ptr<Panel> make_presets_panel();
std::unique_ptr<Panel> make_rig_panel();
std::unique_ptr<Panel> make_sprite_panel();
std::unique_ptr<Panel> make_status_bar();
std::unique_ptr<Panel> make_strands_panel();
std::unique_ptr<Panel> make_tracking_panel();
std::unique_ptr<Panel> make_viewport();

}  // namespace floof
