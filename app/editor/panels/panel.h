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
};

/// Panels that share a place become its tabs.
enum class Place { kLeft, kCentre, kRight, kBottom };

struct PlacedPanel {
    const char* title;
    Place place;
    std::unique_ptr<Panel> panel;
};

/// Each panel has its own file, and a row in this list.
std::vector<PlacedPanel> make_panels();

std::unique_ptr<Panel> make_avatar_panel();
std::unique_ptr<Panel> make_fur_panel();
std::unique_ptr<Panel> make_lights_panel();
std::unique_ptr<Panel> make_mask_panel();
std::unique_ptr<Panel> make_performance_panel();
std::unique_ptr<Panel> make_status_bar();
std::unique_ptr<Panel> make_tracking_panel();
std::unique_ptr<Panel> make_viewport();

}  // namespace floof
