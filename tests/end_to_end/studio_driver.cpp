#include "studio_driver.h"

#include <fstream>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "file_drop.h"
#include "support/eventually.h"
#include "support/shader_cache.h"

namespace floof::test {
namespace {

// The window shrinks to fit, so it fills this screen, and its pixels are the screen's.
constexpr glm::ivec2 kScreen(1280, 720);

}  // namespace

StudioDriver::StudioDriver()
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", home_.path(), "-screen", "0",
               fmt::format("{}x{}x24", kScreen.x, kScreen.y)}) {
    if (!eventually([&] { return server_.out().ends_with('\n') || !server_.running(); }) || !server_.running()) {
        fail("Xvfb did not start: {}", server_.err());
    }
    keep_shader_cache();
    home_.write("config/floof/settings.json", "{}");
    display_ = fmt::format("DISPLAY=:{}", trim(server_.out()));
}

void StudioDriver::start(const std::vector<std::string>& arguments, std::vector<std::string> environment) {
    studio_.reset();
    std::filesystem::remove(home_ / "controls");
    environment.insert(environment.end(), {display_, "FLOOF_CONTROL_MAP=controls", "FLOOF_UI_SCALE=1",
                                           "FLOOF_FACE_MODEL_URL=", "XDG_CACHE_HOME=" + (home_ / "cache").string()});
    studio_.emplace(floof_command(home_, arguments, environment));
    wait_for("viewport");
    window_ = xdotool({"search", "--sync", "--onlyvisible", "--class", "Floof"});
    xdotool({"windowfocus", "--sync", window_});
}

void StudioDriver::click(const std::string& control) {
    stroke(control, {{0.5F, 0.5F}});
}

void StudioDriver::drag(const std::string& control, float from, float to) {
    stroke(control, {{from, 0.5F}, {(from + to) / 2, 0.5F}, {to, 0.5F}});
}

void StudioDriver::stroke(const std::string& control, const std::vector<glm::vec2>& points, int button) {
    // A panel's rows move in its second frame if it gains a scroll bar, so the place is read again.
    point_at(place_of(control), points.front());
    const Place place = place_of(control);
    point_at(place, points.front());
    xdotool({"mousedown", std::to_string(button)});
    for (std::size_t index = 1; index < points.size(); ++index) {
        point_at(place, points[index]);
    }
    xdotool({"mouseup", std::to_string(button)});
}

void StudioDriver::drop(const std::string& control, const std::filesystem::path& file) {
    const Place place = place_of(control);
    point_at(place, {0.5F, 0.5F});
    drop_file(display_.substr(display_.find(':')), std::stoul(window_), place.corner + place.size / 2, file);
}

void StudioDriver::scroll_to(const std::string& control, const std::string& over) {
    point_at(place_of(over), {0.5F, 0.5F});
    eventually([&] {
        const std::string before = read_file(home_ / "controls", 1 << 20);
        if (shows(control)) {
            return true;
        }
        xdotool({"click", "5"});
        return !eventually([&] { return read_file(home_ / "controls", 1 << 20) != before; });
    });
    wait_for(control);
}

void StudioDriver::press(const std::string& keys) {
    xdotool({"key", keys});
}

void StudioDriver::enter(const std::string& text) {
    wait_for("typing");
    xdotool({"type", text});
    press("Return");
}

void StudioDriver::type_into(const std::string& control, const std::string& text) {
    xdotool({"keydown", "ctrl"});
    click(control);
    xdotool({"keyup", "ctrl"});
    enter(text);
}

std::string StudioDriver::title() {
    return xdotool({"getwindowname", window_});
}

glm::ivec2 StudioDriver::window_size() {
    const std::string lines = xdotool({"getwindowgeometry", "--shell", window_});
    const auto value = [&](std::string_view key) { return std::stoi(lines.substr(lines.find(key) + key.size())); };
    return {value("WIDTH="), value("HEIGHT=")};
}

void StudioDriver::resize_window(glm::ivec2 size) {
    xdotool({"windowsize", window_, std::to_string(size.x), std::to_string(size.y)});
}

Image StudioDriver::look_at(const std::string& control) {
    const Place place = place_of(control);
    // Xvfb's file ends with the screen's pixels, four bytes each, blue first.
    const std::string file = read_file(home_ / "Xvfb_screen0", 1 << 24);
    const std::size_t first = file.size() - static_cast<std::size_t>(kScreen.x) * kScreen.y * 4;
    Image image = Image::blank(place.size.x, place.size.y);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const std::size_t at = first + ((place.corner.y + y) * kScreen.x + place.corner.x + x) * 4;
            for (int channel = 0; channel < 3; ++channel) {
                image.pixel(x, y)[channel] = file.at(at + 2 - channel);
            }
        }
    }
    return image;
}

std::optional<StudioDriver::Place> StudioDriver::find(const std::string& control) const {
    std::ifstream lines(home_ / "controls");
    Place place;
    for (std::string name; lines >> place.corner.x >> place.corner.y >> place.size.x >> place.size.y &&
                           std::getline(lines >> std::ws, name);) {
        if (name == control) {
            return place;
        }
    }
    return std::nullopt;
}

StudioDriver::Place StudioDriver::place_of(const std::string& control) {
    std::optional<Place> place;
    eventually([&] {
        place = find(control);
        return place || !studio_->running();
    });
    if (!place) {
        fail("the studio never showed \"{}\"; it said:\n{}", control, studio_->err());
    }
    return *place;
}

void StudioDriver::point_at(const Place& place, glm::vec2 share) {
    const glm::ivec2 point = place.corner + glm::ivec2(share * glm::vec2(place.size));
    xdotool({"mousemove", std::to_string(point.x), std::to_string(point.y)});
}

std::string StudioDriver::xdotool(std::vector<std::string> words) {
    words.insert(words.begin(), {display_, "xdotool"});
    Process tool(words);
    if (tool.wait() != 0) {
        fail("{} failed: {}", join(words, " "), tool.err());
    }
    return std::string(trim(tool.out()));
}

}  // namespace floof::test
