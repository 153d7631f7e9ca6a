#include "runtime/scene_options.h"

#include <gtest/gtest.h>

#include "support/errors.h"
#include "support/three_cards.h"

namespace floof {
namespace {

class SceneOptionsTest : public testing::Test {
protected:
    Scene load(const SceneOptions& options) const { return load_scene(model, options); }

    test::ScratchFolder folder;
    std::string model = test::save_three_cards(folder);
    std::string longer = folder.write("long.json", R"({"shell": {"length": 0.5}})").string();
    std::string shorter = folder.write("a=b.json", R"({"shell": {"length": 0.25}})").string();
};

TEST_F(SceneOptionsTest, ASurfacesOwnPresetWinsInEitherOrder) {
    for (const std::vector<std::string>& order :
         {std::vector{"belly=" + longer, shorter}, std::vector{shorter, "belly=" + longer}}) {
        const Scene scene = load({.materials = order});
        EXPECT_EQ(scene.document.materials[0].shell->length, 0.25F);
        EXPECT_EQ(scene.document.materials[1].shell->length, 0.5F);
        EXPECT_EQ(scene.document.materials[2].shell->length, 0.25F);
    }
}

TEST_F(SceneOptionsTest, AnUnknownSurfaceIsRefusedWithTheNearest) {
    EXPECT_TRUE(test::fails_with([&] { load({.materials = {"bely=" + longer}}); }, {"\"bely\"", "\"belly\""}));
}

TEST_F(SceneOptionsTest, SettingsLeaveBareSurfacesBareUnlessAllAre) {
    const Scene scene = load({.settings = {"shell.layers=3"}});
    EXPECT_EQ(scene.document.materials[0].shell->layers, 3);
    EXPECT_FALSE(scene.document.materials[2].shell);
    const Scene bare = load({.materials = {folder.write("bare.json", "{}").string()}, .settings = {"shell.layers=3"}});
    EXPECT_EQ(bare.document.materials[2].shell.value_or(ShellParams()).layers, 3);
}

TEST_F(SceneOptionsTest, LightSettingsAdjustTheRigAndNoFurWins) {
    const Scene scene = load({.settings = {"light.key_intensity=2", "shell.enabled=true"},
                              .no_fur = true,
                              .lighting = lighting_rig("neon")});
    EXPECT_EQ(scene.document.lighting.key_intensity, 2);
    EXPECT_EQ(scene.document.lighting.key_color, lighting_rig("neon").key_color);
    EXPECT_FALSE(scene.document.materials[0].shell->enabled);
}

TEST_F(SceneOptionsTest, AGivenCameraIsUsedAsItIsAndALensAloneKeepsTheFraming) {
    EXPECT_EQ(load({.eye = glm::vec3(1, 2, 3), .target = glm::vec3(0, 1, 0), .fov_degrees = 50}).view.camera,
              (Camera{{1, 2, 3}, {0, 1, 0}, 50}));
    const auto view_height = [](const Camera& camera) {
        return glm::distance(camera.eye, camera.target) * std::tan(glm::radians(camera.fov_degrees / 2));
    };
    EXPECT_NEAR(view_height(load({.fov_degrees = 60}).view.camera), view_height(load({}).view.camera), 1e-4);
    EXPECT_THROW(load({.eye = glm::vec3(1), .target = glm::vec3(1)}), UsageError);
}

}  // namespace
}  // namespace floof
