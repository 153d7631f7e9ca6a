#include <gtest/gtest.h>

#include "animation/animator.h"
#include "avatar/surface_look.h"
#include "runtime/scene_options.h"
#include "studio/viewport_renderer.h"
#include "support/eventually.h"
#include "support/three_cards.h"

namespace floof {
namespace {

class ViewportOfANewVersion : public testing::Test {
protected:
    ViewportOfANewVersion() {
        Avatar avatar = *scene.document.avatar;
        for (Vertex& vertex : avatar.mesh.vertices) {
            vertex.position.y *= 0.5F;
        }
        avatar.skeleton.nodes.back().rest.translation.y += 0.25F;
        reshaped.document.rest = file_pose(avatar);
        reshaped.document.avatar = std::make_shared<const Avatar>(std::move(avatar));
    }

    test::ScratchFolder folder;
    Scene scene = load_scene(test::save_three_cards(folder), {.settings = {"shell.layers=2"}, .size = glm::ivec2(48)});
    Scene reshaped = scene;
};

TEST_F(ViewportOfANewVersion, KeepsThePoseOfABroadcastThatIsAStepBehind) {
    Pose pose = scene.document.rest;
    pose.morph_weights[0] = 0.7F;
    const StageState broadcast{.avatar = scene.document.avatar,
                               .pose = std::make_shared<const Pose>(pose),
                               .acting = std::make_shared<const Acting>(Acting{.looks = std::vector<SurfaceLook>(3)})};
    const ViewportFrame frame = viewport_frame(reshaped, broadcast, /*hold_still=*/false);
    ASSERT_NE(frame.pose, nullptr);
    EXPECT_EQ(frame.pose->morph_weights[0], 0.7F);
    EXPECT_EQ(frame.pose->nodes.back().translation, reshaped.document.rest.nodes.back().translation);
}

TEST_F(ViewportOfANewVersion, SettlesByItselfOnThePictureOfANewView) {
    const auto shows = [](ViewportRenderer& renderer, const Scene& shown,
                          const std::function<bool(const Image&)>& wanted) {
        return test::eventually([&] {
            renderer.request(viewport_frame(shown, {}, /*hold_still=*/true), 0);
            const std::optional<ViewportPicture> picture = renderer.take();
            return picture && wanted(*picture->image);
        });
    };
    Image expected;
    ViewportRenderer fresh(/*software=*/true, [] {});
    ASSERT_TRUE(shows(fresh, reshaped, [&](const Image& image) { return expected = image, true; }));
    ViewportRenderer edited(/*software=*/true, [] {});
    ASSERT_TRUE(shows(edited, scene, [&](const Image& image) { return image != expected; }));
    EXPECT_TRUE(shows(edited, reshaped, [&](const Image& image) { return image == expected; }));
}

}  // namespace
}  // namespace floof
