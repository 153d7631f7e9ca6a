#include <numeric>

#include "animation/shape_names.h"
#include "animation/shape_settings.h"
#include "creature.h"
#include "support/errors.h"

namespace floof::test {
namespace {

using enum Shape;
using Weights = std::vector<float>;

GlbBuilder with_morphs(std::initializer_list<std::string> names) {
    GlbBuilder model(card(1));
    for (const std::string& name : names) {
        model.morph(name, {0, 0, 1});
    }
    return model;
}

Weights driven(const Avatar& avatar, std::initializer_list<std::pair<Shape, float>> shapes) {
    return Animator(avatar).update(face({}, shapes), 0).morph_weights;
}

std::string meaning_of(std::string_view name) {
    return understand_shape_name(name).value_or(ShapeName{}).meaning;
}

}  // namespace

TEST(ShapeNames, AreUnderstoodInEverySpelling) {
    for (const std::string_view name : kShapeNames) {
        EXPECT_EQ(meaning_of(name), name);
    }
    for (const char* name :
         {"EyeBlinkLeft", "eyeBlink_L", "Eye_Blink_Left", "A14_Eye_Blink_Left", "eyeblinkleft", "Blink_L",
          "eyeBlinkLeft.eyeBlinkLeft", "vrc.blink_left", "Fcl_EYE_Close_L", "EyeClosedLeft", "eyeBlinkLeft.001"}) {
        EXPECT_EQ(meaning_of(name), "eyeBlinkLeft") << name;
    }
    for (const char* name : {"vrc.v_aa", "blendShape3.vrc_v_aa", "blendShape2.A", "viseme_aa",
                             "Face_Blendshape.Fcl_MTH_A", "Face.M_F00_000_00_Fcl_MTH_A"}) {
        EXPECT_EQ(meaning_of(name), "aa") << name;
    }
    EXPECT_EQ(meaning_of("LipSuckUpper"), "mouthRollUpper");
    EXPECT_EQ(meaning_of("MouthRaiserLower"), "mouthShrugLower");
    for (const char* name : {"Ear_A", "Eye_Smile", "Fcl_EYE_Joy", "vrc.v_sil", "Key 1", "Tail_Left", ""}) {
        EXPECT_EQ(meaning_of(name), "") << name;
    }
}

TEST(ShapeMaps, JoinAndSplitSides) {
    const Avatar avatar = imported(with_morphs({"CheekPuffLeft", "CheekPuffRight", "MouthPress", "vrc.blink"}));
    EXPECT_EQ(driven(avatar, {{kCheekPuff, 0.5F}, {kMouthPressLeft, 0.5F}, {kEyeBlinkLeft, 0.8F}, {kEyeBlinkRight, 1}}),
              Weights({0.5F, 0.5F, 0.25F, 1}));
}

TEST(ShapeMaps, DriveOnlyTheBestOfSeveralMorphsForOnePart) {
    GlbBuilder model = with_morphs({"MouthOpen", "jawOpen", "vrc.v_aa", "blink", "blink_L", "blink_R"});
    const Avatar avatar = imported(model.mesh(card(1), "teeth").morph("Teeth.jawOpen", {0, 1, 0}));
    EXPECT_EQ(driven(avatar, {{kJawOpen, 1}, {kEyeBlinkLeft, 1}}), Weights({0, 1, 0, 0, 1, 0, 1}));
}

TEST(ShapeMaps, TalkWithVowelsAloneAndNeverOverdriveThem) {
    const Avatar avatar = imported(with_morphs({"A", "I", "U", "E", "O"}));
    EXPECT_EQ(driven(avatar, {}), Weights(5));
    EXPECT_EQ(driven(avatar, {{kJawOpen, 1}}), Weights({1, 0, 0, 0, 0}));
    EXPECT_EQ(driven(avatar, {{kMouthPucker, 1}}), Weights({0, 0, 1, 0, 0}));
    EXPECT_EQ(driven(avatar, {{kJawOpen, 1}, {kMouthFunnel, 1}}), Weights({0, 0, 0, 0, 1}));
    const Weights wide =
        driven(avatar, {{kJawOpen, 1}, {kMouthSmileLeft, 1}, {kMouthSmileRight, 1}, {kMouthStretchLeft, 1}});
    EXPECT_GT(wide[3], wide[0]);
    EXPECT_LE(std::accumulate(wide.begin(), wide.end(), 0.0F), 1.0001F);
}

TEST(ShapeMaps, PreferAnExpressionThatBindsAndElseUseNames) {
    const Avatar avatar = imported(
        with_morphs({"vrc.v_aa", "gape", "vrc.blink"})
            .set(
                "/extensions/VRM/blendShapeMaster/blendShapeGroups",
                R"([{"presetName": "a", "binds": [{"mesh": 0, "index": 1, "weight": 50}]}, {"presetName": "blink", "binds": []}])"));
    EXPECT_EQ(driven(avatar, {{kJawOpen, 1}, {kEyeBlinkLeft, 1}}), Weights({0, 0.5F, 1}));
    EXPECT_EQ(ShapeMap(avatar).target(kJawOpen), "expression aa");
    EXPECT_EQ(ShapeMap(avatar).target(kTongueOut), "");
}

TEST(ShapeMaps, ObeyTheUsersMappings) {
    Avatar avatar = imported(with_morphs({"jawOpen", "gape", "tongueOut"}));
    avatar.rig.shape_overrides = {{kJawOpen, {{1, 0.5F}}}, {kTongueOut, {}}};
    EXPECT_EQ(driven(avatar, {{kJawOpen, 1}, {kTongueOut, 1}}), Weights({0, 0.5F, 0}));
}

TEST(ShapeSetting, TakesMorphsShapesAndStandIns) {
    const Avatar avatar = imported(with_morphs({"Belly Size", "b.vrc_v_aa", "b.vrc_blink"}));
    const auto set = [&](const std::string& setting) {
        return ShapeSettings(avatar, {&setting, 1}).still_pose().morph_weights;
    };
    EXPECT_EQ(set("Belly Size=1.5"), Weights({1.5F, 0, 0}));
    EXPECT_EQ(set("Jaw_Open=1"), Weights({0, 1, 0}));
    EXPECT_EQ(set("aa=0.5"), Weights({0, 0.5F, 0}));
    EXPECT_EQ(set("blink=0.5"), Weights({0, 0, 0.5F}));
    EXPECT_TRUE(fails_with([&] { set("Bely Size=1"); }, {"Bely Size", "Belly Size"}));
    EXPECT_THROW(set("jawOpen"), UsageError);
}

TEST(ShapeSetting, AcceptsAPlaceholderMorphThatIsReportedAsMissing) {
    const Avatar avatar = imported(GlbBuilder(card(1)).morph("vrc.blink", glm::vec3(0)));
    EXPECT_EQ(ShapeMap(avatar).target(kEyeBlinkLeft), "");
    const std::string setting = "eyeBlinkLeft=1";
    EXPECT_NO_THROW(ShapeSettings(avatar, {&setting, 1}));
}

}  // namespace floof::test
