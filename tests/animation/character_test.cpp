#include "creature.h"

namespace floof::test {
namespace {

using enum Shape;
using enum Cue::Kind;
using enum Cue::Verb;

class Acted : public testing::Test {
protected:
    static GlbBuilder model() {
        GlbBuilder built = creature();
        for (const char* name : {"jawOpen", "mouthPucker", "tongueOut", "mouthSmileLeft", "eyeBlinkLeft", "Blush"}) {
            built.morph(name, {0, 0.01F, 0});
        }
        return built;
    }

    Animator& animator() {
        if (!animator_) {
            animator_.emplace(avatar, std::make_shared<const Character>(character));
        }
        return *animator_;
    }

    /// Goes on for a while, at 50 frames a second.
    const Pose& play(double seconds, const FaceFrame& frame = face({})) {
        for (const std::int64_t end = frame_ + std::lround(seconds * 50); frame_ < end;) {
            pose_ = animator().update(frame, static_cast<double>(++frame_) / 50);
        }
        return pose_;
    }

    void cue(const std::string& name, Cue::Verb verb) { animator().director().cue({kExpression, name, verb}); }
    float weight(const char* morph) const { return pose_.morph_weights.at(index_named(avatar.mesh.morphs, morph)); }

    Avatar avatar = imported(model());
    Character character = default_character(avatar);

private:
    std::optional<Animator> animator_;
    std::int64_t frame_ = 0;
    Pose pose_;
};

TEST_F(Acted, AnExpressionFadesInAndOutAsItsModeSays) {
    character.expressions = {
        {.name = "a", .seconds = 1, .fade_in = 0.4F, .fade_out = 0.8F, .shapes = {{"Blush", 0.5F}}}};
    play(0.1);
    cue("a", kPress);
    cue("a", kRelease);
    play(0.2);
    EXPECT_NEAR(weight("Blush"), 0.25, 1e-3);
    play(3);
    EXPECT_EQ(weight("Blush"), 0.5F);
    cue("a", kPress);
    play(0.4);
    EXPECT_NEAR(weight("Blush"), 0.25, 1e-3);

    character.expressions[0].mode = "timed";
    animator().set_character(avatar, std::make_shared<const Character>(character));
    cue("a", kPress);
    play(1);
    EXPECT_EQ(weight("Blush"), 0.5F);
    play(0.9);
    EXPECT_EQ(weight("Blush"), 0);
}

TEST_F(Acted, AHeldKeyLastsUntilItsReleaseAndATapIsStillSeen) {
    cue("tongue", kPress);
    play(5);
    EXPECT_EQ(weight("tongueOut"), 1);
    cue("tongue", kRelease);
    play(0.3);
    EXPECT_EQ(weight("tongueOut"), 0);
    cue("tongue", kPress);
    cue("tongue", kRelease);
    play(0.12);
    EXPECT_GT(weight("tongueOut"), 0.95F);
    play(0.3);
    EXPECT_EQ(weight("tongueOut"), 0);
}

TEST_F(Acted, AMoodReplacesAnotherAndSuppressesWhatContradictsIt) {
    cue("tongue", kOn);
    cue("happy", kOn);
    play(1);
    EXPECT_EQ(weight("mouthSmileLeft"), 1);
    cue("sad", kOn);
    play(1, face({}, {{kMouthSmileLeft, 0.8F}}));
    EXPECT_EQ(weight("mouthSmileLeft"), 0);
    EXPECT_EQ(animator().director().expressions_on(), std::set<std::string>({"sad", "tongue"}));
}

TEST_F(Acted, AnEventActsOnceHoweverOftenItsFrameIsShown) {
    FaceFrame pressed{.frame = 7, .events = {"HAPPY"}};
    play(0.4, pressed);
    EXPECT_TRUE(animator().director().expressions_on().contains("happy"));
    pressed = {.frame = 8, .events = {"1", "99", "no such thing"}};
    play(0.4, pressed);
    EXPECT_TRUE(animator().director().expressions_on().empty());
}

TEST_F(Acted, ATrackersExpressionIsTheCharactersOrElseTheModels) {
    FaceFrame frame = face({});
    frame.expressions = {{"happy", 0.5F}, {"blush", 0.25F}};
    play(0.1, frame);
    EXPECT_EQ(weight("mouthSmileLeft"), 0.5F);
    EXPECT_EQ(weight("Blush"), 0.25F);
}

TEST_F(Acted, TheVoiceMovesTheMouthWithNoFaceAndSilenceLeavesTheCamerasAlone) {
    play(0.1, {.visemes = Visemes{1, 0, 0, 0, 0}});
    const float loud = weight("jawOpen");
    EXPECT_GT(loud, 0.5F);
    play(0.1, {.visemes = Visemes{0, 0, 1, 0, 0}});
    EXPECT_TRUE(weight("mouthPucker") > 0.5F && weight("jawOpen") < 0.3F);
    FaceFrame frame = face({}, {{kJawOpen, 0.4F}});
    frame.visemes = Visemes{};
    play(1, frame);
    EXPECT_EQ(weight("jawOpen"), 0.4F);
    frame.visemes = Visemes{1, std::numeric_limits<float>::quiet_NaN(), 0, 0, 0};
    play(0.1, frame);
    EXPECT_EQ(weight("jawOpen"), loud);
}

TEST_F(Acted, AMouthWithVowelsSaysThemAndDoesNotOpenTwice) {
    GlbBuilder vowels = model();
    for (const char* name : {"A", "I", "U", "E", "O"}) {
        vowels.morph(name, {0, 0.01F, 0});
    }
    avatar = imported(vowels);
    FaceFrame frame = face({}, {{kJawOpen, 0.8F}});
    frame.visemes = Visemes{0, 0, 0, 0, 0.75F};
    play(0.1, frame);
    EXPECT_EQ(weight("O"), 0.75F);
    EXPECT_NEAR(weight("jawOpen"), 0.2, 1e-5);
}

TEST_F(Acted, TuningAndMappingsChangeWithoutANewAnimator) {
    const FaceFrame frame = face({}, {{kJawOpen, 0.5F}});
    play(0.1, frame);
    character.tuning["jawOpen"] = {.gain = 2, .offset = 0.1F, .curve = 2};
    character.shapes["jawOpen"] = {{"Blush", 0.5F}, {"gone", 1}};
    animator().set_character(avatar, std::make_shared<const Character>(character));
    play(0.1, frame);
    EXPECT_EQ(weight("jawOpen"), 0);
    EXPECT_NEAR(weight("Blush"), 0.3, 1e-5);
}

TEST_F(Acted, EarsPerkWithTheBrowsAndFlattenInAFrown) {
    const auto ear = [&](Shape shape, float amount) {
        return direction(avatar, play(2, face({}, {{shape, amount}})), "LeftEar1", "LeftEar3");
    };
    const glm::vec3 resting = ear(kBrowOuterUpLeft, 0);
    EXPECT_GT(ear(kBrowOuterUpLeft, 1).y, resting.y + 0.05F);
    const glm::vec3 flat = ear(kBrowDownLeft, 1);
    EXPECT_TRUE(flat.y < resting.y - 0.2F && flat.z < -0.3F);
}

TEST_F(Acted, TheTailWagsWithASmileOrWithTheModelsOwnHappiness) {
    avatar.rig.expressions.push_back({.name = "happy", .binds = {{5}}});
    character = default_character(avatar);
    const auto sweep = [&](float smile) {
        const FaceFrame frame = face({}, {{kMouthSmileLeft, smile}, {kMouthSmileRight, smile}});
        play(3, frame);
        Bounds swept;
        for (int step = 0; step < 50; ++step) {
            swept.add(place_of(avatar, play(0.02, frame), "Tail4"));
        }
        return swept.size().x;
    };
    EXPECT_LT(sweep(0.1F), 0.001F);
    EXPECT_GT(sweep(1), 0.1F);
    cue("happy", kOn);
    EXPECT_GT(sweep(0), 0.1F);
    EXPECT_TRUE(weight("Blush") == 1 && weight("mouthSmileLeft") == 0);
}

TEST_F(Acted, ItBreathesBlinksAndGlancesWhenTheTrackerDoesNot) {
    Bounds head;
    Bounds eye;
    float blink = 0;
    for (int step = 0; step < 800; ++step) {
        const Pose& pose = play(0.02);
        head.add(place_of(avatar, pose, "Head"));
        eye.add(direction(avatar, pose, "LeftEye", "LeftPupil"));
        blink = std::max(blink, weight("eyeBlinkLeft"));
        ASSERT_TRUE(near(direction(avatar, pose, "Head", "Nose"), {0, 0, 1}));
    }
    EXPECT_TRUE(head.size().z > 0.002F && head.size().z < 0.02F);
    EXPECT_TRUE(eye.size().x > 0.03F && eye.size().x < 0.2F);
    EXPECT_GT(blink, 0.9F);
    const Pose& tracked = play(0.5, face({}, {{kEyeLookUpRight, 0.1F}}));
    EXPECT_TRUE(near(direction(avatar, tracked, "LeftEye", "LeftPupil"), {0, 0, 1}));
}

TEST_F(Acted, PartsHideByCueOrByExpression) {
    character.parts = {{.name = "hat", .hidden = true, .surfaces = {"coat"}, .bones = {"LeftEar1"}}};
    character.expressions = {{.name = "party", .show = {"hat"}}};
    const auto is_hidden = [&] {
        const Pose& pose = play(0.5);
        const bool shrunk =
            glm::distance(place_of(avatar, pose, "LeftEar1"), place_of(avatar, pose, "LeftEar3")) < 0.001F;
        EXPECT_EQ(shrunk, animator().acting().looks.at(0).hidden);
        return shrunk;
    };
    EXPECT_TRUE(is_hidden());
    cue("party", kOn);
    EXPECT_FALSE(is_hidden());
    cue("party", kOff);
    EXPECT_TRUE(is_hidden());
    animator().director().cue({kPart, "hat", kPress});
    animator().director().cue({kPart, "hat", kRelease});
    EXPECT_FALSE(is_hidden());
}

}  // namespace
}  // namespace floof::test
