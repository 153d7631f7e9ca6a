#include "animation/head_glide.h"

#include "creature.h"

namespace floof::test {
namespace {

/// The newest face from a tracker at 30 a second, whose head turns 2 degrees a frame.
FaceFrame turning_face(int frame) {
    FaceFrame turning =
        face({.yaw = 2 * static_cast<float>(frame)}, {{Shape::kJawOpen, static_cast<float>(frame % 2)}});
    turning.frame = frame;
    turning.time = frame / 30.0;
    return turning;
}

}  // namespace

TEST(HeadGlide, AFasterOutputMovesEvenlyAndKeepsTheShapes) {
    HeadGlide glide;
    for (int output = 0; output < 20; ++output) {
        const FaceFrame shown = glide.update(turning_face(output / 2), 5 + output / 60.0);
        EXPECT_NEAR(shown.head.yaw, std::max(output - 1, 0), 1e-3) << output;
        EXPECT_EQ(shown.shapes[Shape::kJawOpen], output / 2 % 2);
    }
}

TEST(HeadGlide, AnOutputThatIsNoFasterIsNotDelayed) {
    for (const int step : {1, 3}) {
        HeadGlide glide;
        for (int frame = 0; frame < 20; frame += step) {
            EXPECT_NEAR(glide.update(turning_face(frame), frame / 30.0).head.yaw, 2 * frame, 1e-3);
        }
    }
}

TEST(HeadGlide, StartsAfreshWithAFoundFaceOrANewSource) {
    HeadGlide glide;
    glide.update({}, 0);
    EXPECT_EQ(glide.update(turning_face(9), 0.01).head.yaw, 18);
    EXPECT_EQ(glide.update(turning_face(1), 0.02).head.yaw, 2);
}

}  // namespace floof::test
