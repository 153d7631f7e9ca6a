// Arms, gestures and petting, on the bundled avatars, whose heads are large and whose arms are short.

#include <gtest/gtest.h>

#include "animation/animator.h"
#include "avatar/posing.h"
#include "avatar/skinning.h"
#include "core/human_arms.h"
#include "runtime/gesture_library.h"
#include "runtime/scene.h"
#include "support/avatars.h"
#include "support/errors.h"
#include "support/vrm_animations.h"

namespace floof::test {
namespace {

class Performer : public testing::Test {
protected:
    /// Plays that long at 30 frames a second.
    void play(double seconds, const FaceFrame& face = {.found = true}) {
        for (const double end = time_ + seconds; time_ < end;) {
            pose_ = animator_.update(face, time_ += 1.0 / 30);
        }
    }

    glm::vec3 place(std::string_view bone) const {
        return node_matrix(avatar_.skeleton, pose_, human_bone(avatar_.rig, bone))[3];
    }

    float weight(std::string_view morph) const {
        return pose_.morph_weights.at(index_named(avatar_.mesh.morphs, morph));
    }

    static FaceFrame with_left_wrist(const glm::vec3& wrist) {
        FaceFrame face{.found = true};
        human::add_arm(human::Side::kLeft,
                       {.wrist = wrist, .hand = human::hand_turn(human::Side::kLeft, {0, 1, 0}, {1, 0, 0})},
                       face.bones);
        return face;
    }

    /// The ball in the left paw.
    Touch paw() const { return *std::ranges::find(animator_.acting().touches, true, &Touch::is_own_limb); }

    static Character without_life(Character character) {
        character.life = {.breathing = 0, .eye_darts = 0, .speech_motion = 0, .ear_flicks = 0, .auto_blink = false};
        return character;
    }

    Document document_ = load_document("fox");
    const Avatar& avatar_ = *document_.avatar;
    BodyShape shape_{avatar_};
    Animator animator_{avatar_, std::make_shared<const Character>(without_life(*document_.character))};
    Pose pose_;
    double time_ = 0;
};

TEST_F(Performer, AHandAtTheChinIsAtTheMuzzleAndNotInsideIt) {
    play(1, with_left_wrist({0.02F, human::kChinHeight - human::kWristToPalm + 0.02F, human::kFront}));
    ASSERT_FALSE(animator_.acting().touches.empty());
    const Touch ball = paw();
    EXPECT_NEAR(ball.centre.x, 0, 0.2F * shape_.head.size().x);
    EXPECT_NEAR(ball.centre.y, shape_.head.min.y, 0.25F * shape_.head.size().y);
    EXPECT_GT(ball.centre.z, shape_.face.front(ball.centre, 0));
}

TEST_F(Performer, PawsStayOutOfTheBody) {
    for (const float height : {-0.35F, -0.2F, -0.05F}) {
        play(1, with_left_wrist({0, height, 0.03F}));
        EXPECT_GT(paw().centre.z, shape_.torso.front(paw().centre, 0)) << height;
    }
}

TEST_F(Performer, AnArmThatComesAndGoesDoesNotFlickerAndThenRests) {
    play(0.5);
    const glm::vec3 resting = place("leftHand");
    const FaceFrame raised = with_left_wrist({0.35F, 0.1F, 0.15F});
    play(0.02, raised);
    play(0.2);
    EXPECT_TRUE(near(place("leftHand"), resting)) << "one frame of a hand is a mistake";

    play(1, raised);
    const glm::vec3 up = place("leftHand");
    const float travel = glm::distance(up, resting);
    EXPECT_GT(up.y, place("leftUpperArm").y);
    for (int gap = 0; gap < 5; ++gap) {
        play(0.15);
        EXPECT_TRUE(near(place("leftHand"), up, 0.02F * travel));
        play(0.1, raised);
    }
    for (int frame = 0; frame < 45; ++frame) {
        const glm::vec3 before = place("leftHand");
        play(0.02);
        EXPECT_LT(glm::distance(place("leftHand"), before), 0.15F * travel);
    }
    EXPECT_TRUE(near(place("leftHand"), resting));
    EXPECT_TRUE(animator_.acting().touches.empty()) << "so the fur costs no more than before";
}

TEST_F(Performer, EachGestureMovesTheAvatarAndThenGivesItBack) {
    const auto landmarks = [&] {
        const glm::vec3 nose =
            shape_.carried(avatar_.skeleton, pose_, shape_.head_node) * glm::vec4(shape_.head.max, 1);
        return std::array{place("leftHand"), place("rightHand"), nose};
    };
    play(0.5);
    const std::array resting = landmarks();
    for (const std::string_view name : kBuiltInGestures) {
        SCOPED_TRACE(name);
        animator_.director().cue({Cue::Kind::kGesture, std::string(name)});
        play(0.8);
        const std::size_t moving = name == "nod" ? 2 : 1;
        EXPECT_GT(glm::distance(landmarks()[moving], resting[moving]), 0.1F * shape_.head.size().y);
        play(built_in_gesture(name)->seconds + 1);
        for (std::size_t at = 0; at < resting.size(); ++at) {
            EXPECT_TRUE(near(landmarks()[at], resting[at], 0.005F));
        }
    }
}

TEST_F(Performer, AGestureLeavesTheOtherArmAndTheMouthToTracking) {
    FaceFrame face = with_left_wrist({0.35F, 0.1F, 0.15F});
    face.shapes[Shape::kJawOpen] = 0.8F;
    play(1, face);
    const glm::vec3 left = place("leftHand");
    animator_.director().cue({Cue::Kind::kGesture, "wave"});
    play(1, face);
    EXPECT_GT(place("rightHand").y, place("rightUpperArm").y);
    EXPECT_TRUE(near(place("leftHand"), left, 0.1F * shape_.head.size().y));
    EXPECT_NEAR(weight("jawOpen"), 0.8F, 0.05F);
}

TEST_F(Performer, AVrmAnimationPlaysAsAGesture) {
    const ScratchFolder folder;
    const std::string file = arm_raising_animation().save(folder / "hail.vrma").string();
    const std::shared_ptr<const Gesture> hail = load_gesture(file);
    EXPECT_EQ(hail->seconds, 2);
    EXPECT_TRUE(near(hail->at(0).bones.at("leftUpperArm") * glm::vec3(1, 0, 0), {1, 0, 0}));
    EXPECT_TRUE(near(hail->at(1).bones.at("leftUpperArm") * glm::vec3(1, 0, 0), {0, 1, 0}));
    animator_.director().cue({.kind = Cue::Kind::kGesture, .gesture = hail});
    play(1.2);
    EXPECT_GT(place("leftHand").y, place("leftUpperArm").y + 0.3F * shape_.head.size().y);
    EXPECT_GT(animator_.acting().expressions.at("happy"), 0.9F);

    EXPECT_TRUE(fails_with([&] { load_gesture(GlbBuilder(card(1)).save(folder / "model.vrma").string()); },
                           {"model.vrma", "not a VRM Animation"}));
    EXPECT_TRUE(fails_with([] { load_gesture("wav"); }, {"wav", "wave"}));
}

TEST_F(Performer, AHeadpatShutsTheEyesFlattensTheEarsAndWagsTheTail) {
    const auto top = [&] { return posed_bounds(avatar_, pose_).max.y; };
    play(0.5);
    const float ears_up = top();
    animator_.director().cue({Cue::Kind::kPet, "head"});
    play(1);
    Bounds paw_path;
    Bounds tail_path;
    for (int frame = 0; frame < 36; ++frame) {
        play(0.02);
        ASSERT_EQ(animator_.acting().touches.size(), 1U);
        paw_path.add(animator_.acting().touches[0].centre);
        tail_path.add(place_of(avatar_, pose_, "Tail3"));
    }
    const float head = shape_.head.size().y;
    EXPECT_GT(weight("eyeBlinkLeft"), 0.6F);
    EXPECT_LT(top(), ears_up - 0.1F * head);
    EXPECT_GT(paw_path.min.y, shape_.eye_height);
    EXPECT_GT(paw_path.size().x, 0.1F * head);
    EXPECT_GT(glm::length(tail_path.size()), 0.05F * head);
    play(2);
    EXPECT_TRUE(animator_.acting().touches.empty());
    EXPECT_EQ(weight("eyeBlinkLeft"), 0);
}

TEST_F(Performer, AShortPetNeverCutsALongOrAHeldOneShort) {
    animator_.director().cue({.kind = Cue::Kind::kPet, .name = "head", .seconds = 6});
    animator_.director().hold({{1, {Cue::Kind::kPet, "chin"}}});
    play(0.5);
    for (const char* place : {"head", "chin"}) {
        animator_.director().cue({.kind = Cue::Kind::kPet, .name = place, .seconds = 1});
    }
    play(4);
    EXPECT_EQ(animator_.acting().touches.size(), 2U);
    animator_.director().hold({});
    play(2);
    EXPECT_TRUE(animator_.acting().touches.empty());
}

TEST_F(Performer, AClipsStraightArmAndMovingHipsCount) {
    play(0.1);
    const glm::vec3 hips = place("hips");
    const MotionClip clip{
        .seconds = 2, .turns = {{"leftUpperArm", {{0}, {{0, 0, 0, 1}}}}}, .hips = {{0}, {{0.3F, 0, 0, 0}}}};
    animator_.director().cue({.kind = Cue::Kind::kGesture, .gesture = gesture_of_clip("point", clip)});
    play(1);
    EXPECT_NEAR(place("leftHand").y, place("leftUpperArm").y, 0.03F);
    EXPECT_GT(place("hips").x, hips.x + 0.15F);
}

TEST_F(Performer, AnArmStretchesNoFurtherUnderAGestureToo) {
    const auto length = [&] { return glm::distance(place("leftUpperArm"), place("leftLowerArm")); };
    play(0.1);
    const float usual = length();
    const FaceFrame at_crown = with_left_wrist({0.05F, 0.3F, human::kFront});
    GestureFrame same;
    for (const BoneTurn& bone : at_crown.bones) {
        same.bones[bone.name] = bone.rotation;
    }
    animator_.director().cue(
        {.kind = Cue::Kind::kGesture,
         .gesture = std::make_shared<const Gesture>(Gesture{"same", 9, [&](double) { return same; }})});
    play(1, at_crown);
    EXPECT_GT(length(), 1.1F * usual);
    EXPECT_LT(length(), 1.36F * usual);
}

TEST(LimbCollisions, ALimbPushesASwingingBoneAside) {
    GlbBuilder model(sphere(6));
    const int root = model.node("root");
    const int hair = model.node("hair", root, {0, 1, 0});
    model.node("tip", hair, {0, -0.5F, 0});
    model.node("arm", root, {1, 0.5F, -0.5F});
    const Avatar avatar = imported(model.bind(hair));
    const int arm = node_named(avatar, "arm");
    const std::array chains = {SpringChain{.root_node = node_named(avatar, "hair")}};
    Pose pose = file_pose(avatar);
    const LimbCollisions collisions(avatar, pose, chains, {{arm, {0, 0, 1}, 0.2F}});
    collisions.apply(avatar.skeleton, pose);
    EXPECT_TRUE(near(place_of(avatar, pose, "tip"), {0, 0.5F, 0}));
    pose.nodes[arm].translation.x = 0.05F;
    collisions.apply(avatar.skeleton, pose);
    EXPECT_LT(place_of(avatar, pose, "tip").x, -0.12F);
}

TEST_F(Performer, ABoopLandsOnTheNose) {
    animator_.director().cue({Cue::Kind::kBoop});
    play(0.7);
    const Touch ball = animator_.acting().touches.at(0);
    const glm::vec3 at_rest =
        glm::inverse(shape_.carried(avatar_.skeleton, pose_, shape_.head_node)) * glm::vec4(ball.centre, 1);
    EXPECT_NEAR(at_rest.x, 0, 0.3F * ball.radius);
    EXPECT_NEAR(at_rest.z, shape_.head.max.z, ball.radius);
    EXPECT_LT(at_rest.y, shape_.eye_height);
}

TEST(Petting, WorksOnAModelWithNoBones) {
    Animator animator(imported(GlbBuilder(sphere(12))));
    animator.director().cue({Cue::Kind::kPet, "head"});
    animator.director().cue({Cue::Kind::kBoop});
    animator.director().cue({Cue::Kind::kGesture, "dance"});
    animator.update({}, 0);
    animator.update({}, 0.7);
    ASSERT_EQ(animator.acting().touches.size(), 2U);
    for (const Touch& touch : animator.acting().touches) {
        EXPECT_NEAR(glm::length(touch.centre), 0.5F, 1.2F * touch.radius);
    }
}

}  // namespace
}  // namespace floof::test
