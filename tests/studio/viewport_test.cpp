#include <glm/glm.hpp>

#include "fixture.h"
#include "runtime/scene_options.h"
#include "studio/editor_camera.h"
#include "studio/orbit.h"
#include "studio/viewport_pacer.h"
#include "support/drawings.h"
#include "support/glb_builder.h"

namespace floof::test {
namespace {

using EditorsCamera = StudioTest;
using std::chrono::milliseconds;

TEST_F(EditorsCamera, ZoomKeepsThePointersPlaceAndStopsShortOfTheSkin) {
    const Scene scene =
        load_scene(GlbBuilder(sphere(16)).save(folder / "ball.glb").string(), {.eye = glm::vec3(0, 0, 5)});
    EditorCamera editor;
    editor.reset(scene);
    const Camera first = editor.camera();
    const glm::vec2 place(0.1F, -0.05F);
    const glm::vec3 ray = glm::normalize(ray_through(first, place));
    EXPECT_TRUE(ray.x > 0 && ray.y > 0);
    for (int step = 0; step < 60; ++step) {
        editor.zoom(1, place, scene.document.rest);
    }
    EXPECT_LT(glm::distance(glm::normalize(editor.camera().eye - first.eye), ray), 1e-3);
    EXPECT_LT(glm::distance(glm::normalize(ray_through(editor.camera(), place)), ray), 1e-3);
    EXPECT_NEAR(glm::length(editor.camera().eye), 0.64, 0.04) << "the ball's radius is 0.5";
}

TEST_F(EditorsCamera, ADrawingIsPannedAndNeverTurned) {
    EditorCamera editor;
    editor.reset(load_scene(folder.write("a.png", encode_png(disc())).string(), {}));
    const Camera first = editor.camera();
    editor.orbit({0.3F, 0.1F});
    EXPECT_LT(editor.camera().eye.x, first.eye.x);
    EXPECT_LT(glm::distance(editor.camera().eye - editor.camera().target, first.eye - first.target), 1e-4);
}

class ViewportPacing : public testing::Test {
protected:
    static constexpr glm::ivec2 kRoom{1024, 1024};

    void draw_twice(glm::ivec2 size, milliseconds cost) {
        pacer_.note_picture(size, now_ - cost, now_);
        pacer_.note_picture(size, now_ - cost, now_);
    }

    /// The next picture's width; 0 for none.
    int after(int rest, ViewportChange change, double load) const {
        return pacer_.next(change, kRoom, load, now_ + milliseconds(rest)).value_or(glm::ivec2(0)).x;
    }

private:
    ViewportPacer pacer_;
    Clock::time_point now_ = Clock::time_point() + std::chrono::hours(1);
};

TEST_F(ViewportPacing, AQuickRendererDrawsEachChangeInFullAndNothingElse) {
    draw_twice(kRoom, milliseconds(5));
    EXPECT_EQ(after(0, ViewportChange::kMotion, 0.9), 1024);
    EXPECT_EQ(after(0, ViewportChange::kCamera, 0.9), 1024);
    EXPECT_EQ(after(9000, ViewportChange::kNone, 0), 0);
}

TEST_F(ViewportPacing, ASlowOneDrawsSmallRestsForTheBroadcastAndSharpensWhenStill) {
    draw_twice({512, 512}, milliseconds(100));
    EXPECT_EQ(after(30, ViewportChange::kMotion, 0.1), 512);
    EXPECT_EQ(after(200, ViewportChange::kMotion, 0.9), 0);
    EXPECT_EQ(after(310, ViewportChange::kMotion, 3), 512);
    EXPECT_EQ(after(70, ViewportChange::kCamera, 0.9), 256);
    EXPECT_EQ(after(100, ViewportChange::kNone, 0.9), 0);
    EXPECT_EQ(after(300, ViewportChange::kNone, 0.9), 1024);
    EXPECT_EQ(after(200, ViewportChange::kSlightMotion, 0.9), 0);
    EXPECT_EQ(after(310, ViewportChange::kSlightMotion, 0.9), 1024);
}

}  // namespace
}  // namespace floof::test
