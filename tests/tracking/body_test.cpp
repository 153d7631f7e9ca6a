// The body tracker's reasoning, on landmarks that are made up. The `body` check runs its networks on real clips.

#include <gtest/gtest.h>

#include <algorithm>

#include "support/errors.h"
#include "support/eventually.h"
#include "support/folders.h"
#include "support/scoped_variable.h"
#include "tracking/body/arm_solver.h"
#include "tracking/body/covered_face.h"
#include "tracking/face_frame_json.h"
#include "tracking/fixtures.h"
#include "tracking/video_source.h"

namespace floof::test {
namespace {

using human::Side;

/// Their shoulders are 200 pixels apart, about (320, 300), and their wrists are out of view.
BodyPose seated_person() {
    BodyPose pose;
    for (const Side side : human::kSides) {
        const auto set = [&](PosePoint point, const glm::vec2& pixels) {
            const glm::vec2 offset = pixels * glm::vec2(human::sign(side), 1);
            pose.points[point + human::index_of(side)] = {glm::vec2(320, 300) + offset,
                                                          glm::vec3(offset.x, -offset.y, 0) * 0.00175F, 1};
        };
        set(kPoseShoulder, {100, 0});
        set(kPoseEye, {20, -131});
        set(kPoseEar, {45, -120});
    }
    return pose;
}

/// Upright, 100 pixels tall, with the palm to the camera. The fingers bend toward it by that angle at each joint.
Hand left_hand(const glm::vec2& wrist, float bend = 0) {
    Hand hand{.rightness = 0.1F};
    hand.points[0] = {wrist, 0};
    for (std::size_t finger = 0; finger < 5; ++finger) {
        glm::vec3 point(wrist + glm::vec2(12 * static_cast<float>(finger) - 24, finger == 0 ? -15 : -50), 0);
        for (std::size_t joint = 0; joint < 4; ++joint) {
            hand.points[1 + 4 * finger + joint] = point;
            const float angle = bend * static_cast<float>(joint + 1);
            point += 17.0F * glm::vec3(0, -std::cos(angle), -std::sin(angle));
        }
    }
    return hand;
}

glm::quat turn_called(const std::vector<BoneTurn>& bones, const std::string& name) {
    const auto bone = std::ranges::find(bones, name, &BoneTurn::name);
    return bone == bones.end() ? glm::quat(1, 0, 0, 0) : bone->rotation;
}

TEST(ArmSolver, PutsThePalmWhereTheHandIsAndLeavesAnUnseenArmAlone) {
    const std::vector<BoneTurn> bones = ArmSolver().solve({seated_person(), {left_hand({500, 280})}});
    const std::array turns = {turn_called(bones, "leftShoulder"), turn_called(bones, "leftUpperArm"),
                              turn_called(bones, "leftLowerArm"), turn_called(bones, "leftHand")};
    const human::ArmPlaces arm = human::places_of(Side::kLeft, turns);
    EXPECT_NEAR(arm.palm.x, 180 * 0.00175F, 0.02F);
    EXPECT_NEAR(arm.palm.y, 20 * 0.00175F + human::kWristToPalm, 0.02F);
    EXPECT_LT(arm.elbow.y, -0.1F) << "an elbow that is not seen hangs";
    EXPECT_GT((turns[0] * turns[1] * turns[2] * turns[3] * glm::vec3(0, -1, 0)).z, 0.9F) << "the palm faces the camera";
    EXPECT_EQ(std::ranges::count(bones, "rightUpperArm", &BoneTurn::name), 0);
}

TEST(ArmSolver, BendsFingersTowardThePalm) {
    for (const float bend : {0.0F, 0.9F}) {
        const std::vector<BoneTurn> bones = ArmSolver().solve({seated_person(), {left_hand({500, 280}, bend)}});
        for (const char* name : {"leftIndexProximal", "leftMiddleIntermediate", "leftLittleDistal"}) {
            EXPECT_NEAR((turn_called(bones, name) * glm::vec3(1, 0, 0)).y, -std::sin(bend), 0.05F) << name;
        }
    }
}

TEST(SortHands, GoesByTheArmsWhenTheyCrossAndByLooksWhenTheyAreOutOfView) {
    BodyPose pose = seated_person();
    const Hand at_right_shoulder = left_hand({230, 320});
    EXPECT_TRUE(sort_hands({at_right_shoulder}, pose, {})[0].has_value());
    pose.points[kPoseWrist] = {{420, 500}, {}, 1};
    pose.points[kPoseWrist + 1] = {{232, 322}, {}, 1};
    EXPECT_TRUE(sort_hands({at_right_shoulder}, pose, {})[1].has_value());
    std::swap(pose.points[kPoseWrist], pose.points[kPoseWrist + 1]);
    EXPECT_TRUE(sort_hands({at_right_shoulder}, pose, {})[0].has_value());
}

TEST(CoveredFace, AHandOverTheMouthCalmsItAndLeavesTheEyes) {
    FaceFrame face{.found = true, .head = {.yaw = 12}, .landmarks = std::vector(478, glm::vec2(320, 40))};
    face.landmarks[13] = {320, 230};
    face.shapes[Shape::kJawOpen] = 0.2F;
    CoveredFace covered;
    EXPECT_EQ(covered.mend(face, {seated_person(), {left_hand({550, 280})}}).shapes[Shape::kJawOpen], 0.2F);

    const Body hiding{seated_person(), {left_hand({320, 280})}};
    face.time = 0.1;
    face.shapes[Shape::kJawOpen] = face.shapes[Shape::kMouthLeft] = face.shapes[Shape::kEyeBlinkLeft] = 0.9F;
    FaceFrame mended = covered.mend(face, hiding);
    EXPECT_LE(mended.shapes[Shape::kJawOpen], 0.2F);
    EXPECT_EQ(mended.shapes[Shape::kMouthLeft], 0);
    EXPECT_EQ(mended.shapes[Shape::kEyeBlinkLeft], 0.9F);

    mended = covered.mend({.time = 3}, hiding);
    EXPECT_TRUE(mended.found) << "a face that the hand hides is not lost";
    EXPECT_EQ(mended.head.yaw, 12);
    EXPECT_LT(mended.shapes[Shape::kJawOpen], 0.01F);
    EXPECT_FALSE(covered.mend({.time = 4}, {}).found);
}

TEST(BodyInAClip, ALiveFaceIsNeverHeldUpAndGetsTheNewestArms) {
    FLOOF_SKIP_WITHOUT_SHARED();
    std::filesystem::path models;
    try {
        models = find_body_model();
    } catch (const Error& error) {
        GTEST_SKIP() << error.what();
    }
    const auto open = [&] {
        return track_video(open_clip(shared_dir() / "data/bodies/intel_asl_want.mkv"),
                           load_face_model(shared_dir() / "data/models/face_landmarker.task"), 0,
                           load_body_model(models));
    };
    const std::unique_ptr<FaceSource> offline = open();
    const FaceFrame waited = offline->next().value();
    ASSERT_EQ(waited.body_landmarks.size(), kPosePoints);
    const FaceFrame stored = parse_face_line(format_face_line(waited, {.landmarks = true}), "a line").face;
    EXPECT_EQ(stored.body_landmarks.size(), kPosePoints);
    EXPECT_EQ(stored.hand_landmarks[0].size(), waited.hand_landmarks[0].size());

    std::unique_ptr<FaceSource> live;
    EXPECT_TRUE(eventually([&] {
        if (!live) {
            live = open();
            live->go_live();
            const FaceFrame first = live->next().value();
            EXPECT_TRUE(first.found && first.body_landmarks.empty()) << "it went out before its body was found";
        }
        const std::optional<FaceFrame> face = live->next();
        if (!face) {
            live.reset();
        }
        return face && face->body_landmarks.size() == kPosePoints;
    }));
}

TEST(BodyModel, AMissingOrDamagedFileSaysWhatToDo) {
    const ScratchFolder folder;
    test::set_variable("FLOOF_BODY_MODELS", folder.path());
    EXPECT_TRUE(fails_with([] { find_body_model(); }, {"FLOOF_BODY_MODELS", "--body"}));
    test::set_variable("FLOOF_BODY_MODELS", "");
    EXPECT_TRUE(fails_with([&] { load_body_model(folder.path()); }, {".tflite"}));
}

}  // namespace
}  // namespace floof::test
