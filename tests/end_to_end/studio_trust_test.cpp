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

TEST_F(Studio, WorkSurvivesAKillButNotADecisionToDropIt) {
    start({"ball"});
    lengthen_fur();
    const auto autosaved = [&](const std::string& name) {
        std::error_code ignored;
        return std::ranges::any_of(
            fs::directory_iterator(ui.home() / "data/floof/autosave", ignored), [&](const fs::directory_entry& slot) {
                return exists(slot.path() / "autosave.json") && exists(slot.path() / "avatar" / name) &&
                       length_in(slot.path() / "avatar" / name) > 0.12;
            });
    };
    ASSERT_TRUE(eventually([&] { return autosaved("fur.json"); }));
    ui.studio().send(SIGKILL);
    ASSERT_EQ(ui.studio().wait(), 128 + SIGKILL);

    start({});
    ASSERT_TRUE(eventually([&] { return marked_unsaved(); }));
    EXPECT_EQ(length_in(preset), 0.002F);
    ui.click("Save as…");
    ui.wait_for("file.name");
    ui.enter("back");
    ASSERT_TRUE(eventually([&] { return !marked_unsaved(); }));
    EXPECT_GT(length_in(ui.home() / "ball/back.json"), 0.12);

    ui.drag("shell.gloss", 0.5F, 0.9F);
    ASSERT_TRUE(eventually([&] { return autosaved("back.json"); }));
    ui.press("ctrl+q");
    ui.click("answer.Don't save");
    ASSERT_EQ(ui.studio().wait(), 0);
    EXPECT_TRUE(fs::is_empty(ui.home() / "data/floof/autosave"));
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
