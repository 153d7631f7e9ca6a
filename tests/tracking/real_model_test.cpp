// These run Google's networks: on drawn faces if a model is installed, and on real ones if the sample data is there.
#include <gtest/gtest.h>

#include "tracking/conditioner.h"
#include "tracking/face/face_finder.h"
#include "tracking/fixtures.h"
#include "tracking/video_source.h"

namespace floof::test {
namespace {

struct DrawnFace {
    glm::vec2 centre{160, 120};
    float radius = 60;
    float roll = 0;
    float mouth = 0;
};

Canvas draw_faces(const std::vector<DrawnFace>& faces, int width = 320, int height = 240) {
    Canvas canvas(width, height, {90, 110, 130});
    for (const DrawnFace& face : faces) {
        const glm::vec2 across(std::cos(glm::radians(face.roll)), -std::sin(glm::radians(face.roll)));
        const auto oval = [&](glm::vec2 centre, glm::vec2 radii, Canvas::Rgb colour) {
            const auto inside = [&](glm::vec2 pixel) {
                const glm::vec2 offset = (pixel - face.centre) / face.radius;
                const glm::vec2 upright(std::abs(glm::dot(offset, across)), offset.y * across.x - offset.x * across.y);
                return glm::length((upright - centre) / radii) < 1;
            };
            canvas.paint(inside, colour);
        };
        oval({0, -0.25F}, {0.85F, 0.95F}, {50, 35, 25});               // Hair
        oval({0, 1.2F}, {0.4F, 0.6F}, {190, 140, 115});                // Neck
        oval({0, 0}, {0.72F, 1}, {224, 172, 140});                     // Face
        oval({0.3F, -0.15F}, {0.2F, 0.12F}, {195, 145, 120});          // Sockets
        oval({0.3F, -0.35F}, {0.19F, 0.035F}, {60, 40, 30});           // Brows
        oval({0.3F, -0.15F}, {0.15F, 0.07F}, {245, 245, 240});         // Eyes
        oval({0.3F, -0.15F}, {0.065F, 0.065F}, {40, 30, 25});          // Irises
        oval({0.07F, 0.27F}, {0.04F, 0.025F}, {110, 65, 55});          // Nostrils
        oval({0, 0.55F}, {0.25F, 0.07F + face.mouth}, {175, 85, 85});  // Lips
        oval({0, 0.55F}, {0.2F, 0.012F + face.mouth}, {50, 15, 20});   // Mouth
    }
    return canvas;
}

std::vector<FaceFrame> track_sample(std::string_view clip) {
    return read_all(*track_video(open_clip(shared_dir() / "data/faces" / clip),
                                 load_face_model(shared_dir() / "data/models/face_landmarker.task")));
}

std::vector<FaceFrame> conditioned(std::vector<FaceFrame> faces) {
    FaceConditioner conditioner;
    for (FaceFrame& face : faces) {
        face = conditioner.process(face);
    }
    return faces;
}

}  // namespace

class DrawnFaces : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::path model;
        try {
            model = find_face_model();
        } catch (const Error& error) {
            GTEST_SKIP() << error.what();
        }
        finder_.emplace(load_face_model(model));
    }

    /// Shows the picture for `frames` tenths of a second.
    FaceFrame show(const Canvas& canvas, int frames = 3) {
        FaceFrame face;
        for (int frame = 0; frame < frames; ++frame) {
            face = finder_->find(canvas.picture(), time_ += 0.1);
        }
        return face;
    }

private:
    std::optional<FaceFinder> finder_;
    double time_ = 0;
};

TEST_F(DrawnFaces, TiltAndMouthAreFollowed) {
    EXPECT_FALSE(show(draw_faces({})).found);
    const FaceFrame level = show(draw_faces({{}}));
    ASSERT_TRUE(level.found);
    EXPECT_NEAR(level.head.roll, 0, 2);
    EXPECT_LT(level.shapes[Shape::kJawOpen], 0.1F);
    EXPECT_LT(glm::distance(level.landmarks[33], {133, 111}), 5);
    const FaceFrame moved = show(draw_faces({{.centre = {180, 120}, .roll = 20, .mouth = 0.13F}}));
    EXPECT_NEAR(moved.head.roll, 20, 3);
    EXPECT_GT(moved.shapes[Shape::kJawOpen], 0.2F);
    EXPECT_GT(moved.position->x, level.position->x + 0.01F);
    EXPECT_FALSE(show(draw_faces({})).found);
}

TEST_F(DrawnFaces, TheFirstPersonIsKeptAcrossALoss) {
    const DrawnFace first{{90, 120}, 50};
    const DrawnFace second{{330, 120}, 62};
    const auto followed = [&](const std::vector<DrawnFace>& faces, int frames) {
        const FaceFrame face = show(draw_faces(faces, 420), frames);
        return !face.found ? "nobody" : face.landmarks[1].x < 210 ? "first" : "second";
    };
    EXPECT_STREQ(followed({first}, 2), "first");
    EXPECT_STREQ(followed({first, second}, 3), "first");
    EXPECT_STREQ(followed({second}, 15), "nobody");
    EXPECT_STREQ(followed({first, second}, 2), "first");
    EXPECT_STREQ(followed({second}, 35), "second");
    EXPECT_STREQ(followed({first, second}, 7), "first");
}

TEST_F(DrawnFaces, ASmallFaceInACornerIsFound) {
    EXPECT_TRUE(show(draw_faces({{{800, 120}, 40}}, 960, 540), 7).found);
}

TEST(SampleClips, MatchMediaPipe) {
    FLOOF_SKIP_WITHOUT_SHARED();
    for (const std::filesystem::path clip : {"grid_bbaf2n.mpg", "intel_headpose_female.mp4"}) {
        const std::vector<FaceFrame> ours = track_sample(clip.string());
        const std::vector<FaceFrame> theirs =
            read_all(*open_face_source((shared_dir() / "data/faces" / clip.stem()).string() + ".mediapipe.jsonl"));
        ASSERT_EQ(ours.size(), theirs.size());
        float landmark_error = 0;
        float angle_error = 0;
        float shape_error = 0;
        for (std::size_t frame = 0; frame < ours.size(); ++frame) {
            const FaceFrame& a = ours[frame];
            const FaceFrame& b = theirs[frame];
            ASSERT_EQ(a.landmarks.size(), b.landmarks.size());
            for (std::size_t point = 0; point < a.landmarks.size(); ++point) {
                landmark_error += glm::distance(a.landmarks[point], b.landmarks[point]) /
                                  glm::distance(b.landmarks[33], b.landmarks[263]) / a.landmarks.size();
            }
            angle_error += std::max({std::abs(a.head.yaw - b.head.yaw), std::abs(a.head.pitch - b.head.pitch),
                                     std::abs(a.head.roll - b.head.roll)});
            for (std::size_t shape = 0; shape < kShapeCount; ++shape) {
                shape_error += std::abs(a.shapes.values[shape] - b.shapes.values[shape]) / kShapeCount;
            }
        }
        EXPECT_LT(landmark_error / ours.size(), 0.03F) << clip;
        EXPECT_LT(angle_error / ours.size(), 1.5F) << clip;
        EXPECT_LT(shape_error / ours.size(), 0.02F) << clip;
    }
}

TEST(SampleClips, CalibratedEyesShutAndMouthsClose) {
    FLOOF_SKIP_WITHOUT_SHARED();
    const std::vector<FaceFrame> faces = conditioned(track_sample("grid_lbax4n.mpg"));
    EXPECT_GT(faces.front().shapes[Shape::kJawOpen], 0.3F);
    EXPECT_EQ(faces.back().shapes[Shape::kJawOpen], 0);
    EXPECT_EQ(faces.back().shapes[Shape::kEyeBlinkLeft], 0);
    EXPECT_EQ(highest(faces, Shape::kEyeBlinkLeft), 1);
    EXPECT_EQ(highest(faces, Shape::kEyeBlinkRight), 1);
    const std::vector<FaceFrame> turning = conditioned(track_sample("intel_headpose_female.mp4"));
    EXPECT_LT(turning[2].head.yaw, -35);
    EXPECT_GT(turning[13].head.yaw, 25);
}

TEST(SampleClips, OneOfTwoPeopleIsFollowedThroughout) {
    FLOOF_SKIP_WITHOUT_SHARED();
    const std::vector<FaceFrame> faces = track_sample("intel_two_faces.mp4");
    for (const FaceFrame& face : faces) {
        ASSERT_TRUE(face.found) << face.frame;
        ASSERT_LT(glm::distance(face.landmarks[1], faces[0].landmarks[1]), 60) << face.frame;
    }
}

}  // namespace floof::test
