#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/image.h"
#include "process.h"

namespace floof::test {

/// Works the real studio on a virtual display, with real pointer and key events. What never happens is an Error.
class StudioDriver {
public:
    /// Its user has a settings file. Remove that for a first start.
    StudioDriver();

    const ScratchFolder& home() const { return home_; }
    Process& display_server() { return server_; }
    Process& studio() { return *studio_; }

    /// Starts the studio, or starts it again, and waits for its first picture.
    void start(const std::vector<std::string>& arguments, std::vector<std::string> environment = {});

    /// Controls are named in the editor, through its ControlMap.
    bool shows(const std::string& control) const { return find(control).has_value(); }
    void wait_for(const std::string& control) { place_of(control); }

    void click(const std::string& control);
    void hover(const std::string& control) { point_at(place_of(control), {0.5F, 0.5F}); }

    /// From one share of a control's width to another.
    void drag(const std::string& control, float from, float to);

    /// Through points that are given as shares of a control's width and height. One point makes a click.
    void stroke(const std::string& control, const std::vector<glm::vec2>& points, int button = 1);

    void drop(const std::string& control, const std::filesystem::path& file);

    /// Turns the wheel over `over` until `control` is in view.
    void scroll_to(const std::string& control, const std::string& over);

    /// Such as "ctrl+s".
    void press(const std::string& keys);

    /// Once a field has the keyboard, types the text, then Return.
    void enter(const std::string& text);

    /// Ctrl+clicks a slider, and enters the text.
    void type_into(const std::string& control, const std::string& text);

    std::string title();
    glm::ivec2 window_size();
    void resize_window(glm::ivec2 size);

    /// What the screen shows of a control.
    Image look_at(const std::string& control);

private:
    struct Place {
        glm::ivec2 corner{0};
        glm::ivec2 size{0};
    };

    std::optional<Place> find(const std::string& control) const;
    Place place_of(const std::string& control);
    void point_at(const Place& place, glm::vec2 share);
    std::string xdotool(std::vector<std::string> words);

    ScratchFolder home_;
    Process server_;
    std::string display_;
    std::optional<Process> studio_;
    std::string window_;
};

}  // namespace floof::test
