#include <array>
#include <csignal>
#include <nlohmann/json.hpp>

#include "core/paths.h"
#include "studio_fixture.h"

namespace floof {
namespace {

namespace fs = std::filesystem;
using test::eventually;
using test::Studio;

TEST_F(Studio, ADragIsOneStepAndAControlCanBeReset) {
    start({"ball"});
    lengthen_fur();
    ui.drag("viewport", 0.4F, 0.6F);
    ui.press("ctrl+z");
    ASSERT_TRUE(eventually([&] { return !marked_unsaved(); }));
    ui.press("ctrl+y");
    ASSERT_TRUE(eventually([&] { return marked_unsaved(); }));

    ui.stroke("shell.length", {{-0.07F, 0.5F}});
    ui.press("ctrl+s");
    ASSERT_TRUE(eventually([&] { return !marked_unsaved(); }));
    constexpr float kBallHeight = 1;
    EXPECT_NEAR(length_in(preset), resolved_shell(load_material("default"), kBallHeight).length, 1e-4);
}

TEST_F(Studio, AComparisonShowsTheSavedCoatBesideTheNewOne) {
    start({"ball"});
    lengthen_fur();
    ui.click("Compare A/B");
    const auto shows_a_then_b = [&] {
        const Image picture = ui.look_at("comparison");
        std::array<int, 2> red{};
        for (int y = 0; y < picture.height; ++y) {
            for (int x = 0; x < picture.width; ++x) {
                red[2 * x / picture.width] += picture.pixel(x, y)[0] > picture.pixel(x, y)[2] + 40 ? 1 : 0;
            }
        }
        return red[0] > picture.width * picture.height / 25 && red[1] > 1.3 * red[0];
    };
    EXPECT_TRUE(eventually(shows_a_then_b));
    EXPECT_TRUE(marked_unsaved()) << "looking at A must not change the scene";
    ui.click("compare.Back to A");
    ASSERT_TRUE(eventually([&] { return !marked_unsaved(); }));
}

TEST_F(Studio, AGroomSurvivesAKillButNotADecisionToDropIt) {
    const fs::path slots = ui.home() / "data/floof/autosave";
    const auto autosaved = [&] {
        std::error_code ignored;
        const fs::directory_iterator slot(slots, ignored);
        return slot != fs::directory_iterator() && exists(slot->path() / "autosave.json");
    };
    start({"ball"});
    ui.click("tab.Groom");
    ui.click("Furify");
    ASSERT_TRUE(eventually(autosaved));
    ui.studio().send(SIGKILL);
    ASSERT_EQ(ui.studio().wait(), 128 + SIGKILL);
    const std::string groom = read_file(fs::directory_iterator(slots)->path() / "avatar/groom.bin", 1 << 24);
    EXPECT_FALSE(exists(ui.home() / "ball/groom.bin"));

    start({});
    ASSERT_TRUE(eventually([&] { return marked_unsaved(); }));
    ui.press("ctrl+s");
    ASSERT_TRUE(eventually([&] { return !marked_unsaved(); }));
    EXPECT_TRUE(read_file(ui.home() / "ball/groom.bin", 1 << 24) == groom);

    lengthen_fur();
    ASSERT_TRUE(eventually(autosaved));
    ui.press("ctrl+q");
    ui.click("answer.Don't save");
    ASSERT_EQ(ui.studio().wait(), 0);
    EXPECT_TRUE(fs::is_empty(slots));
}

TEST_F(Studio, TheFileMenuPacksAMaskAndExportsAModel) {
    save_png({1, 1, {90, 90, 90, 255}}, ui.home() / "length.png");
    start({"ball"});
    const auto name_file = [&](const std::string& name) {
        ui.wait_for("file.name");
        ui.enter(name);
    };
    ui.click("menu.File");
    ui.click("menu.Pack a mask…");
    ui.click("pack.alpha");
    name_file("length.png");
    ui.click("pack.Pack");
    name_file("packed");
    ASSERT_TRUE(eventually([&] { return exists(ui.home() / "packed.png") && !ui.shows("file.name"); }));
    EXPECT_EQ(load_image(ui.home() / "packed.png"), (Image{1, 1, {255, 255, 255, 90}}));

    ui.press("ctrl+e");
    name_file("out");
    ASSERT_TRUE(eventually([&] { return exists(ui.home() / "out_coat_mask.png"); }));
    EXPECT_TRUE(read_file(ui.home() / "out.glb", 1 << 24).starts_with("glTF"));
}

TEST_F(Studio, AFirstStartLeadsThroughFourStepsAndGetsTheFaceModel) {
    // Floof's own files, with a script that fails once and then makes an empty model.
    const fs::path script = ui.home().write("floof/tools/get-face-model", R"(#!/bin/sh
test -e tried || { touch tried; echo "the mock is offline" >&2; exit 1; }
mkdir -p "$XDG_CACHE_HOME/floof" && touch "$XDG_CACHE_HOME/floof/face_landmarker.task"
)");
    fs::permissions(script, fs::perms::owner_all);
    ui.home().write("floof/materials/default.json", R"({"shell": {"layers": 4}})");
    ui.home().write("floof/materials/plain.json", R"({"description": "Quite short", "shell": {"layers": 3}})");
    fs::create_directory_symlink(data_dir() / "shaders", ui.home() / "floof/shaders");
    fs::remove(ui.home() / "config/floof/settings.json");
    start({"ball"}, {"FLOOF_DATA_DIR=" + (ui.home() / "floof").string(), "FLOOF_FACE_MODEL="});

    ui.wait_for("guide.Open my own…");
    ui.click("guide.Next");
    ui.wait_for("thumbnail.plain");
    ui.click("preset search");
    ui.enter("quite");
    ASSERT_TRUE(eventually([&] { return !ui.shows("card.default"); }));
    ui.click("card.plain");
    EXPECT_TRUE(eventually([&] { return marked_unsaved(); }));

    ui.click("guide.Next");
    ui.click("guide.Get the face model");
    ASSERT_TRUE(eventually([&] { return ui.studio().err().find("mock is offline") != std::string::npos; }));
    ui.click("guide.Get the face model");
    ASSERT_TRUE(eventually([&] { return ui.studio().err().find("face model is here") != std::string::npos; }));

    ui.click("guide.Next");
    ui.click("guide.Done");
    EXPECT_TRUE(eventually([&] {
        const fs::path file = ui.home() / "config/floof/settings.json";
        return exists(file) && load_json(file)["panels"]["guide"]["step"] == "done" && !ui.shows("guide.Skip");
    }));
}

}  // namespace
}  // namespace floof
