#include "creature.h"

namespace floof::test {
namespace {

constexpr float kSin30 = 0.5F;
constexpr float kCos30 = 0.8660254F;

float yaw_of(const Avatar& avatar, const Pose& pose, std::string_view node) {
    const glm::vec3 forward = node_matrix(avatar.skeleton, pose, node_named(avatar, node))[2];
    return glm::degrees(std::atan2(forward.x, forward.z));
}

}  // namespace

TEST(Animator, TurnsTheHeadInTheScenesAxesUnderAnyParent) {
    for (const char* hips : {R"({})", R"({"rotation": [0.5, 0.5, 0.5, 0.5]})", R"({"scale": [-1, 1, 1]})",
                             R"({"scale": [40, 40, -40], "rotation": [0, 0.6, 0, 0.8]})"}) {
        GlbBuilder model = creature();
        model.set("/nodes/-", hips).set("/nodes/17/children", "[1]").set("/scenes/0/nodes", "[0, 17]");
        const Avatar avatar = imported(model);
        const HeadAngles angles{.yaw = 30, .pitch = -20, .roll = 10};
        const Pose pose = Animator(avatar).update(face(angles), 0);
        for (const char* landmark : {"Nose", "LeftEye"}) {
            EXPECT_TRUE(near(direction(avatar, pose, "Head", landmark),
                             to_rotation(angles) * direction(avatar, file_pose(avatar), "Head", landmark)))
                << hips;
        }
    }
}

TEST(Animator, AnglesMeanWhatFaceFrameSays) {
    const Avatar avatar = imported(creature());
    const auto posed = [&](const HeadAngles& angles) { return Animator(avatar).update(face(angles), 0); };
    EXPECT_TRUE(near(direction(avatar, posed({.yaw = 30}), "Head", "Nose"), {kSin30, 0, kCos30}));
    EXPECT_TRUE(near(direction(avatar, posed({.pitch = 30}), "Head", "Nose"), {0, -kSin30, kCos30}));
    EXPECT_TRUE(near(direction(avatar, posed({.roll = 30}), "RightEye", "LeftEye"), {kCos30, kSin30, 0}));
    const Pose turned = posed({.yaw = 40});
    const float spine = yaw_of(avatar, turned, "Spine");
    EXPECT_GT(spine, 1);
    EXPECT_NEAR((yaw_of(avatar, turned, "Neck") - spine) / (40 - spine), 0.35, 0.01);
}

TEST(Animator, LeansTowardTheHeadsPosition) {
    const Avatar avatar = imported(creature());
    FaceFrame moved = face({});
    moved.position = {0.1F, 0, 0.1F};
    const Pose pose = Animator(avatar).update(moved, 0);
    EXPECT_GT(place_of(avatar, pose, "Head").x, 0.01F);
    EXPECT_GT(place_of(avatar, pose, "Head").z, 0.01F);
    EXPECT_TRUE(near(direction(avatar, pose, "Head", "Nose"), {0, 0, 1}));
}

TEST(Animator, TurnsAnAvatarWithNoHeadBoneAsAWholeInPlace) {
    GlbBuilder model(card());
    const Avatar avatar = imported(model.set("/nodes/0/translation", "[3, 5, 2]"));
    const Pose pose = Animator(avatar).update(face({.yaw = 30}), 0);
    EXPECT_TRUE(near(posed_vertices(avatar, pose)[0].normal, {kSin30, 0, kCos30}));
    EXPECT_TRUE(near(posed_bounds(avatar, pose).centre(), {3, 5, 2}));
}

TEST(Animator, EyeBonesLookTheSameWayUnlessMorphsTurnTheEyeballs) {
    const FaceFrame glance = face({}, {{Shape::kEyeLookOutLeft, 1}, {Shape::kEyeLookInRight, 1}});
    const auto result = [&](const GlbBuilder& model) {
        const Avatar avatar = imported(model);
        const Pose pose = Animator(avatar).update(glance, 0);
        return glm::vec3(yaw_of(avatar, pose, "LeftEye"), yaw_of(avatar, pose, "RightEye"), pose.morph_weights.at(0));
    };
    std::vector<glm::vec3> lid_only(81, glm::vec3(0));
    lid_only[3].x = 1;  // The vertex that follows the head.
    EXPECT_TRUE(near(result(creature().morph("eyeLookOutLeft", lid_only)), {15, 15, 1}));
    EXPECT_TRUE(near(result(creature().morph("eyeLookOutLeft", {1, 0, 0})), {0, 0, 1}));
    const glm::vec3 shared = result(creature().morph("eyeLookOutLeft", {0.1F, 0, 0}));  // Under 3 degrees, at over 2 m.
    EXPECT_TRUE(shared.x > 12 && shared.x < 14 && shared.z == 1) << shared.x;
    EXPECT_TRUE(
        near(result(creature().morph("eyeLookOutLeft", {1, 0, 0}).set("/extensions/VRMC_vrm/lookAt/type", R"("bone")")),
             {15, 15, 0}));
    EXPECT_TRUE(near(
        result(creature().morph("eyeLookOutLeft", lid_only).set("/extensions/VRMC_vrm/lookAt/type", R"("expression")")),
        {0, 0, 1}));
}

TEST(Animator, HoldsALostFaceThenIdlesAndComesBackWithoutAJump) {
    const Avatar avatar = imported(creature().morph("blink", {0, 1, 0}));
    Animator animator(avatar);
    std::vector<float> yaws;
    float deepest_blink = 0;
    for (int frame = 0; frame < 600; ++frame) {
        const bool lost = frame >= 30 && frame < 540;
        const Pose pose = animator.update(lost ? FaceFrame{} : face({.yaw = 40}), frame / 60.0);
        yaws.push_back(yaw_of(avatar, pose, "Head"));
        deepest_blink = std::max(deepest_blink, pose.morph_weights[0]);
        ASSERT_LT(std::abs(yaws[frame] - yaws[std::max(frame - 1, 0)]), 4) << frame;
    }
    EXPECT_NEAR(yaws[42], 40, 0.01);
    const auto [least, most] = std::minmax_element(yaws.begin() + 120, yaws.begin() + 540);
    EXPECT_TRUE(*least > -5 && *most < 5 && *most - *least > 1);
    EXPECT_GT(deepest_blink, 0.95F);
    EXPECT_NEAR(yaws.back(), 40, 0.01);
}

TEST(Animator, NeverCrossesTheLipsOrWidensAShutEye) {
    const Avatar avatar = imported(creature().morph("mouthClose", {0, 1, 0}).morph("eyeWideLeft", {1, 0, 0}));
    const auto weights = [&](float jaw, float blink) {
        using enum Shape;
        const FaceFrame tracked =
            face({}, {{kJawOpen, jaw}, {kMouthClose, 0.5F}, {kEyeBlinkLeft, blink}, {kEyeWideLeft, 1}});
        return Animator(avatar).update(tracked, 0).morph_weights;
    };
    EXPECT_EQ(weights(1, 0), std::vector<float>({0.5F, 1}));
    EXPECT_EQ(weights(0.25F, 1), std::vector<float>({0.25F, 0}));
}

TEST(Animator, IgnoresValuesThatAreNotNumbers) {
    const Avatar avatar = imported(creature().morph("jawOpen", {0, 1, 0}));
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const Pose pose = Animator(avatar).update(face({.yaw = nan}, {{Shape::kJawOpen, nan}}), 0);
    EXPECT_EQ(pose.morph_weights[0], 0);
    EXPECT_TRUE(near(direction(avatar, pose, "Head", "Nose"), {0, 0, 1}));
}

}  // namespace floof::test
