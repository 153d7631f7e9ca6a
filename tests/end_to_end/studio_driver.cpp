#include "studio_driver.h"

#include <fstream>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "support/eventually.h"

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
    display_ = fmt::format("DISPLAY=:{}", trim(server_.out()));
}

void StudioDriver::start(const std::vector<std::string>& arguments) {
    studio_.reset();
    std::filesystem::remove(home_ / "controls");
    studio_.emplace(floof_command(home_, arguments, {display_, "FLOOF_CONTROL_MAP=controls", "FLOOF_UI_SCALE=1"}));
    wait_for("viewport");
    window_ = xdotool({"search", "--sync", "--onlyvisible", "--class", "Floof"});
    xdotool({"windowfocus", "--sync", window_});
}

void StudioDriver::click(const std::string& control) {
    point_at(place_of(control), 0.5F);
    xdotool({"click", "1"});
}

void StudioDriver::drag(const std::string& control, float from, float to) {
    const Place place = place_of(control);
    point_at(place, from);
    xdotool({"mousedown", "1"});
    point_at(place, (from + to) / 2);
    point_at(place, to);
    xdotool({"mouseup", "1"});
}

void StudioDriver::press(const std::string& keys) {
    xdotool({"key", keys});
}

void StudioDriver::enter(const std::string& text) {
    xdotool({"type", text});
    press("Return");
}

std::string StudioDriver::title() {
    return xdotool({"getwindowname", window_});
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

void StudioDriver::point_at(const Place& place, float share) {
    xdotool({"mousemove", std::to_string(place.corner.x + static_cast<int>(share * static_cast<float>(place.size.x))),
             std::to_string(place.corner.y + place.size.y / 2)});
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
