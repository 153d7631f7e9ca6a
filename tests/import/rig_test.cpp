#include "avatar/standing_pose.h"
#include "core/text.h"
#include "support/avatars.h"

namespace floof::test {
namespace {

/// `names` are the hips, the head, then the left upper arm, forearm and hand.
Avatar figure(const std::vector<std::string>& names, const glm::vec3& back, const glm::vec3& arm) {
    GlbBuilder model(card(4));
    const int chest = model.node("trunk", model.node(names[0], -1, {0, 5, 0}), back);
    model.node(names[1], chest, back * 0.3F);
    bind_to_all(model, add_chain(model, chest, {names[2], names[3], names[4]}, arm));
    return imported(model);
}

const std::vector<std::string> kUnityNames = {"Hips", "Head", "LeftUpperArm", "LeftLowerArm", "LeftHand"};

glm::vec3 upper_arm(const Avatar& avatar) {
    const Pose pose = standing_pose(avatar);
    return glm::normalize(place_of(avatar, pose, "LeftLowerArm") - place_of(avatar, pose, "LeftUpperArm"));
}

}  // namespace

TEST(HumanBones, AreGuessedFromEachToolsNames) {
    const std::vector<std::vector<std::string>> tools = {
        kUnityNames,
        {"mixamorig:Hips", "mixamorig:Head", "mixamorig:LeftArm", "mixamorig:LeftForeArm", "mixamorig:LeftHand"},
        {"J_Bip_C_Hips", "J_Bip_C_Head", "J_Bip_L_UpperArm", "J_Bip_L_LowerArm", "J_Bip_L_Hand"},
        {"Bip01 Pelvis", "Bip01 Head", "Bip01 L UpperArm", "Bip01 L Forearm", "Bip01 L Hand"},
        {"Character1_Hips", "Character1_Head", "Character1_LeftArm", "Character1_LeftForeArm", "Character1_LeftHand"},
        {"hips", "head", "DEF-upper_arm.L", "DEF-forearm.L", "DEF-hand.L"},
        {"Hips", "Head", "Left arm", "Left elbow", "Left wrist"}};
    for (const std::vector<std::string>& names : tools) {
        const Avatar avatar = figure(names, {0, 0.5F, 0}, {0.3F, 0, 0});
        auto name = names.begin();
        for (const char* bone : {"hips", "head", "leftUpperArm", "leftLowerArm", "leftHand"}) {
            EXPECT_EQ(human_bone(avatar.rig, bone), node_named(avatar, *name++)) << join(names);
        }
    }
}

TEST(HumanBones, IncludeRigifysNumberedSpine) {
    GlbBuilder model(card());
    bind_to_all(
        model,
        add_chain(model, -1, {"spine", "spine.001", "spine.002", "spine.003", "spine.004", "spine.005", "spine.006"},
                  {0, 0.2F, 0}));
    const Avatar avatar = imported(model);
    EXPECT_EQ(human_bone(avatar.rig, "neck"), node_named(avatar, "spine.004"));
    EXPECT_EQ(human_bone(avatar.rig, "head"), node_named(avatar, "spine.006"));
}

TEST(HumanBones, TurnAFigureRoundOnlyIfItsSidesAndToesBothFaceAway) {
    const auto is_turned = [](float left, float ahead, const char* extras = "{}") {
        GlbBuilder model(card(4));
        model.set("/extras", extras);
        const int hips = model.node("Hips", -1, {0, 1, 0});
        int last = model.node("Head", hips, {0, 0.6F, 0.01F});
        for (const auto& [side, x] : {std::pair<std::string, float>("Left", left), {"Right", -left}}) {
            const int foot = model.node(side + "Foot", model.node(side + "UpperLeg", hips, {x, 0, 0}), {0, -0.9F, 0});
            last = model.node(side + "Toes", foot, {0, -0.1F, ahead});
        }
        bind_to_all(model, last);
        const Avatar avatar = imported(model);
        return place_of(avatar, file_pose(avatar), "Head").z < 0;
    };
    EXPECT_TRUE(is_turned(-0.1F, -0.1F));
    EXPECT_FALSE(is_turned(0.1F, 0.1F));
    EXPECT_FALSE(is_turned(-0.1F, 0.1F));
    EXPECT_FALSE(is_turned(0.1F, -0.1F));
    EXPECT_FALSE(is_turned(-0.1F, -0.1F, R"({"floof": {"version": 1}})")) << "An export faces as it did";
}

TEST(HumanBones, LeaveOutAMeshThatIsOnlyCalledHead) {
    EXPECT_TRUE(imported(GlbBuilder(sphere(8)).set("/nodes/0/name", R"("Head")")).rig.human_bones.empty());
}

TEST(StandingPose, LowersTAndAPosedArms) {
    for (const glm::vec3 arm : {glm::vec3(0.3F, 0, 0), glm::vec3(0.2F, -0.2F, 0)}) {
        EXPECT_TRUE(near(upper_arm(figure(kUnityNames, {0, 0.5F, 0}, arm)), {0.27F, -0.96F, 0}, 0.02F));
    }
}

TEST(StandingPose, LeavesHangingArmsAndAQuadrupedsLegs) {
    const glm::vec3 hanging = glm::normalize(glm::vec3(0.1F, -1, 0));
    EXPECT_TRUE(near(upper_arm(figure(kUnityNames, {0, 0.5F, 0}, hanging)), hanging));
    EXPECT_TRUE(near(upper_arm(figure(kUnityNames, {0, 0.1F, 0.8F}, {0.3F, 0, 0})), {1, 0, 0}));
}

TEST(Vrm, Version0FacesTheCameraAndHasItsRigUnderVersion1Names) {
    GlbBuilder model(card(1));
    model.morph("x", {0, 0, 1}).node("tuft", model.node("skull", -1, {0, 1, -1}), {0, 1, 0});
    const Avatar avatar = imported(model.set("/extensions/VRM", R"({
        "humanoid": {"humanBones": [{"bone": "head", "node": 1}, {"bone": "jaw", "node": -1}]},
        "blendShapeMaster": {"blendShapeGroups": [{"presetName": "a", "binds": [{"mesh": 0, "index": 0, "weight": 50},
                                                                                {"mesh": 0, "index": 9}]}]},
        "secondaryAnimation": {"boneGroups": [{"bones": [1, 2]}]}})"));
    EXPECT_TRUE(near(place_of(avatar, file_pose(avatar), "skull"), {0, 1, 1}));
    EXPECT_EQ(avatar.rig.human_bones.size(), 1);
    EXPECT_EQ(avatar.rig.expressions.at(0).name, "aa");
    EXPECT_EQ(avatar.rig.expressions.at(0).binds.at(0).weight, 0.5F);
    EXPECT_EQ(avatar.warnings.size(), 1);
    ASSERT_EQ(avatar.rig.springs.size(), 1);
    EXPECT_EQ(avatar.rig.springs[0].root_node, node_named(avatar, "tuft"));
}

TEST(Vrm, Version1BindsByNodeAndCountsAMergedMorphOnce) {
    GlbBuilder model(card(1));
    model.morph("shut", {0, 0, 1}).mesh(card(1), "lashes").morph("shut", {0, 0, 1});
    const Avatar avatar = imported(model.set("/extensions/VRMC_vrm", R"({"lookAt": {"type": "expression"},
        "expressions": {"preset": {"blink": {"isBinary": true, "morphTargetBinds": [
            {"node": 0, "index": 0, "weight": 1}, {"node": 1, "index": 0, "weight": 1}]}}}})"));
    EXPECT_EQ(avatar.rig.expressions.at(0).binds.size(), 1);
    EXPECT_TRUE(avatar.rig.expressions.at(0).binary);
    EXPECT_EQ(avatar.rig.gaze, Gaze::kMorphs);
    EXPECT_TRUE(near(posed_vertices(avatar, file_pose(avatar))[0].normal, {0, 0, 1}));
}

}  // namespace floof::test
