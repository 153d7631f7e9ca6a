#pragma once

#include <gtest/gtest.h>

#include "material/preset_file.h"
#include "studio_driver.h"
#include "support/eventually.h"
#include "support/glb_builder.h"

namespace floof::test {

/// The share of a picture that is red, as the ball is and the backdrop is not.
inline double red_share(const Image& image) {
    int red = 0;
    for (std::size_t pixel = 0; pixel < image.rgba.size(); pixel += 4) {
        red += image.rgba[pixel] > image.rgba[pixel + 2] + 40 ? 1 : 0;
    }
    return static_cast<double>(red) / (image.width * image.height);
}

class Studio : public testing::Test {
protected:
    /// A ball with a solid, short coat, so that its outline shows the fur's length whatever the pose.
    Studio() {
        GlbBuilder(sphere(16))
            .set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[0.9, 0.02, 0.02, 1]")
            .save(ui.home() / "ball/ball.glb");
        ui.home().write("ball/avatar.json", R"({"model": "ball.glb", "surfaces": {"coat": {"preset": "fur.json"}}})");
    }

    void start(std::vector<std::string> arguments, const std::vector<std::string>& environment = {}) {
        arguments.insert(arguments.end(), {"--size", "128x128", "--eye", "0,0,5", "--input", "camera:63"});
        ui.start(arguments, environment);
    }

    double ball_size() { return red_share(ui.look_at("viewport")); }
    bool marked_unsaved() { return ui.title().starts_with('*'); }
    static float length_in(const std::filesystem::path& file) { return load_preset(file).shell->length; }

    void lengthen_fur() {
        ui.drag("shell.length", 0.1F, 0.99F);
        ASSERT_TRUE(eventually([&] { return marked_unsaved(); }));
    }

    StudioDriver ui;
    std::filesystem::path preset = ui.home().write("ball/fur.json", R"({"shell": {"length": 0.002, "layers": 8}})");
};

}  // namespace floof::test
