#include "import/draft/guess_rig.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "avatar/names.h"
#include "avatar/posing.h"

namespace floof {
namespace {

/// Words that say which tool made the rig, or that the node is a bone.
const std::set<std::string_view> kFillers = {
    "mixamorig", "bip", "biped", "j",   "c",  "b",    "m",        "def",   "org",  "adj",    "bone", "jnt",     "joint",
    "bn",        "cc",  "base",  "rig", "sk", "bind", "armature", "valve", "skel", "deform", "x",    "stretch", "bend"};

const std::map<std::string_view, std::string_view> kCentreBones = {{"hips", "hips"},
                                                                   {"hip", "hips"},
                                                                   {"pelvis", "hips"},
                                                                   {"spine", "spine"},
                                                                   {"abdomen", "spine"},
                                                                   {"chest", "chest"},
                                                                   {"torso", "spine"},
                                                                   {"upperchest", "upperChest"},
                                                                   {"neck", "neck"},
                                                                   {"necktwist", "neck"},
                                                                   {"head", "head"},
                                                                   {"jaw", "jaw"},
                                                                   {"頭", "head"},
                                                                   {"首", "neck"},
                                                                   {"上半身", "spine"},
                                                                   {"下半身", "hips"},
                                                                   {"jawroot", "jaw"},
                                                                   {"lowerjaw", "jaw"},
                                                                   {"abdomenlower", "spine"},
                                                                   {"chestlower", "chest"},
                                                                   {"chestupper", "upperChest"},
                                                                   {"necklower", "neck"}};

const std::map<std::string_view, std::string_view> kPairedBones = {
    {"eye", "Eye"},           {"faceeye", "Eye"},       {"eyeball", "Eye"},       {"shoulder", "Shoulder"},
    {"clavicle", "Shoulder"}, {"collar", "Shoulder"},   {"upperarm", "UpperArm"}, {"arm", "UpperArm"},
    {"uparm", "UpperArm"},    {"armupper", "UpperArm"}, {"lowerarm", "LowerArm"}, {"forearm", "LowerArm"},
    {"elbow", "LowerArm"},    {"armlower", "LowerArm"}, {"hand", "Hand"},         {"wrist", "Hand"},
    {"upperleg", "UpperLeg"}, {"upleg", "UpperLeg"},    {"thigh", "UpperLeg"},    {"leg", "UpperLeg"},
    {"lowerleg", "LowerLeg"}, {"calf", "LowerLeg"},     {"shin", "LowerLeg"},     {"knee", "LowerLeg"},
    {"foot", "Foot"},         {"ankle", "Foot"},        {"toes", "Toes"},         {"toe", "Toes"},
    {"toebase", "Toes"},      {"shldr", "UpperArm"},    {"bicep", "UpperArm"},    {"目", "Eye"},
    {"肩", "Shoulder"},       {"腕", "UpperArm"},       {"ひじ", "LowerArm"},     {"手首", "Hand"},
    {"足", "UpperLeg"},       {"ひざ", "LowerLeg"},     {"足首", "Foot"}};

using Words = std::vector<std::string>;

/// The humanoid bone that a node's name suggests, or nothing. The words of `prefix` do not count.
std::string bone_for(std::string_view name, const Words& prefix) {
    name.remove_prefix(name.find_last_of(":|") + 1);  // A namespace, as in "mixamorig:Hips".
    std::string side;
    for (const auto& [sign, word] : {std::pair<std::string_view, const char*>("左", "left"), {"右", "right"}}) {
        if (name.starts_with(sign)) {  // As MMD has it.
            name.remove_prefix(sign.size());
            side = word;
        }
    }
    std::string stem;
    for (const std::string& word : name_words(name)) {
        if (word == "left" || word == "right") {
            side = word;
        } else if (!is_number(word) && !kFillers.contains(word) && std::ranges::count(prefix, word) == 0) {
            stem += word;
        }
    }
    const auto& bones = side.empty() ? kCentreBones : kPairedBones;
    const auto bone = bones.find(stem);
    return bone == bones.end() ? "" : side + std::string(bone->second);
}

/// How many vertices each node moves, itself or through its descendants. Control bones move none.
std::vector<std::size_t> vertices_moved(const Avatar& avatar) {
    const Skeleton& skeleton = avatar.skeleton;
    std::vector<std::size_t> moved(skeleton.nodes.size());
    for (const Influence& influence : avatar.mesh.influences) {
        ++moved[skeleton.joints[influence.joint].node];
    }
    for (std::size_t node = moved.size(); node-- > 1;) {
        moved[skeleton.nodes[node].parent] += moved[node];
    }
    return moved;
}

/// Nodes that are bones of a skin, or their ancestors: as against those that only hold a mesh.
std::vector<bool> skin_bones(const Avatar& avatar) {
    std::vector<bool> bones(avatar.skeleton.nodes.size());
    for (const Joint& joint : avatar.skeleton.joints) {
        bones[joint.node] = bones[joint.node] || joint.inverse_bind != glm::mat4(1);
    }
    for (std::size_t node = bones.size(); node-- > 1;) {
        bones[avatar.skeleton.nodes[node].parent] = bones[avatar.skeleton.nodes[node].parent] || bones[node];
    }
    return bones;
}

using Candidates = std::map<std::string, std::vector<int>>;

Candidates find_candidates(const Avatar& avatar, const Words& prefix) {
    const std::vector<std::size_t> moved = vertices_moved(avatar);
    const std::vector<bool> in_skin = skin_bones(avatar);
    Candidates candidates;
    for (int node = 1; node < std::ssize(moved); ++node) {
        const std::string bone = bone_for(avatar.skeleton.nodes[node].name, prefix);
        // A mesh object that is merely called "Head" has its origin anywhere, often on the floor.
        const bool has_pivot = in_skin[node] || avatar.skeleton.nodes[node].rest.translation != glm::vec3(0);
        const bool is_whole_model = moved[node] == moved[0] && !in_skin[node];
        if (!bone.empty() && moved[node] > 0 && has_pivot && !is_whole_model) {
            candidates[bone].push_back(node);
        }
    }
    for (auto& [bone, nodes] : candidates) {
        std::ranges::sort(nodes, {}, [&](int node) { return std::pair(!in_skin[node], node); });
    }
    return candidates;
}

/// Where bones down a chain share a name, as Spine, Spine1 and Spine2 do, gives the next one the next role.
void continue_chain(const Skeleton& skeleton, const std::vector<int>& nodes, const std::vector<std::string>& roles,
                    Rig& rig) {
    auto role = roles.begin();
    int last = nodes.empty() ? kNoNode : nodes.front();
    for (const int node : nodes) {
        if (role != roles.end() && node != last && is_within(skeleton, node, last)) {
            rig.human_bones.try_emplace(*role++, last = node);
        }
    }
}

/// Rigify calls everything from the hips to the head "spine", and numbers them from 0 to 6.
void name_rigify_spine(const Skeleton& skeleton, const std::vector<int>& spine, Rig& rig) {
    const auto numbered = [&](std::string_view ending) {
        return std::ranges::find_if(spine, [&](int node) { return skeleton.nodes[node].name.ends_with(ending); });
    };
    if (numbered("spine.006") == spine.end() || rig.human_bones.contains("head")) {
        return;
    }
    for (const auto& [bone, ending] : {std::pair("hips", "spine"),
                                       {"spine", ".001"},
                                       {"chest", ".002"},
                                       {"upperChest", ".003"},
                                       {"neck", ".004"},
                                       {"head", ".006"}}) {
        if (const auto node = numbered(ending); node != spine.end()) {
            rig.human_bones[bone] = *node;
        }
    }
}

/// Fingers are found below the hand, by a word of their names; their joints are then told apart by depth.
void guess_fingers(Avatar& avatar, const std::string& side) {
    const std::map<std::string_view, std::string> fingers = {{"thumb", "Thumb"},   {"index", "Index"},
                                                             {"middle", "Middle"}, {"ring", "Ring"},
                                                             {"little", "Little"}, {"pinky", "Little"}};
    const int hand = human_bone(avatar.rig, side + "Hand");
    Candidates candidates;
    for (int node = hand + 1; hand != kNoNode && node < std::ssize(avatar.skeleton.nodes); ++node) {
        const std::vector<std::string> words = name_words(avatar.skeleton.nodes[node].name);
        const auto word = std::ranges::find_if(words, [&](const std::string& each) { return fingers.contains(each); });
        if (word != words.end() && is_within(avatar.skeleton, node, hand) &&
            (*word == "thumb" || std::ranges::count(words, "metacarpal") == 0)) {
            candidates[side + fingers.at(*word)].push_back(node);
        }
    }
    for (const auto& [finger, nodes] : candidates) {
        const bool is_thumb = finger.ends_with("Thumb");
        avatar.rig.human_bones[finger + (is_thumb ? "Metacarpal" : "Proximal")] = nodes.front();
        continue_chain(avatar.skeleton, nodes, {finger + (is_thumb ? "Proximal" : "Intermediate"), finger + "Distal"},
                       avatar.rig);
    }
}

void guess_human_bones(Avatar& avatar, const Words& prefix) {
    Rig& rig = avatar.rig;
    Candidates candidates = find_candidates(avatar, prefix);
    for (const auto& [bone, nodes] : candidates) {
        rig.human_bones[bone] = nodes.front();
    }
    continue_chain(avatar.skeleton, candidates["spine"], {"chest", "upperChest"}, rig);
    name_rigify_spine(avatar.skeleton, candidates["spine"], rig);
    for (const std::string side : {"left", "right"}) {
        continue_chain(avatar.skeleton, candidates[side + "UpperLeg"], {side + "LowerLeg"}, rig);
        continue_chain(avatar.skeleton, candidates[side + "UpperArm"], {side + "LowerArm"}, rig);
        guess_fingers(avatar, side);
        // Some rigs name joints, not bones: shoulder, elbow, wrist.
        if (const int elbow = human_bone(rig, side + "LowerArm"); elbow != kNoNode) {
            const int parent = avatar.skeleton.nodes[elbow].parent;
            if (bone_for(avatar.skeleton.nodes[parent].name, prefix) == side + "Shoulder") {
                rig.human_bones.try_emplace(side + "UpperArm", parent);
            }
        }
    }
}

/// The words before "hips" in the first bone that has it, as in Maya's "Character1_Hips".
Words find_prefix(const Avatar& avatar) {
    const std::vector<bool> in_skin = skin_bones(avatar);
    for (std::size_t node = 1; node < in_skin.size(); ++node) {
        const Words words = name_words(avatar.skeleton.nodes[node].name);
        const auto hips = std::ranges::find_if(
            words, [](const std::string& word) { return word == "hips" || word == "hip" || word == "pelvis"; });
        if (in_skin[node] && hips != words.end()) {
            return {words.begin(), hips};
        }
    }
    return {};
}

/// The sides and the toes must agree, since some rigs name their sides as the viewer sees them.
bool faces_away(const Avatar& avatar) {
    const Pose pose = file_pose(avatar);
    const auto step = [&](const char* from, const char* to) {
        const int start = human_bone(avatar.rig, from);
        const int end = human_bone(avatar.rig, to);
        return start == kNoNode || end == kNoNode ? glm::vec3(0)
                                                  : glm::vec3(node_matrix(avatar.skeleton, pose, end)[3] -
                                                              node_matrix(avatar.skeleton, pose, start)[3]);
    };
    const glm::vec3 left = step("rightUpperLeg", "leftUpperLeg");
    const glm::vec3 ahead = step("leftFoot", "leftToes") + step("rightFoot", "rightToes");
    return -left.x > 2 * std::abs(left.z) && -ahead.z > 2 * std::abs(ahead.x) && stands_upright(avatar);
}

void guess_springs(Avatar& avatar) {
    const std::vector<bool> in_skin = skin_bones(avatar);
    std::vector<bool> springy(in_skin.size());
    for (int node = 1; node < std::ssize(in_skin); ++node) {
        const std::vector<std::string> words = name_words(avatar.skeleton.nodes[node].name);
        const bool is_tail = std::ranges::count(words, "tail") > 0;
        springy[node] = springy[avatar.skeleton.nodes[node].parent];
        if (!springy[node] && in_skin[node] && (is_tail || std::ranges::count(words, "ear") > 0) &&
            !carries_human_bone(avatar, node)) {
            // In hertz: a tail swings slowly, and an ear flicks.
            avatar.rig.springs.push_back({.root_node = node, .frequency = is_tail ? 1.8F : 4.0F});
            springy[node] = true;
        }
    }
}

}  // namespace

void guess_rig(Avatar& avatar) {
    if (avatar.rig.human_bones.empty()) {
        guess_human_bones(avatar, {});
    }
    if (avatar.rig.springs.empty()) {
        guess_springs(avatar);
    }
}

bool turn_to_the_front(Avatar& avatar) {
    if (!faces_away(avatar)) {
        return false;
    }
    const glm::quat half_turn(0, 0, 1, 0);
    Transform& root = avatar.skeleton.nodes[0].rest;
    root.translation = half_turn * root.translation;
    root.rotation = half_turn * root.rotation;
    return true;
}

bool guess_and_correct_rig(Avatar& avatar, bool may_turn) {
    bool is_corrected = false;
    if (avatar.rig.human_bones.empty()) {
        guess_human_bones(avatar, {});
        if (const Words prefix = find_prefix(avatar); !avatar.rig.human_bones.contains("head") && !prefix.empty()) {
            auto plain = std::exchange(avatar.rig.human_bones, {});
            guess_human_bones(avatar, prefix);
            is_corrected = avatar.rig.human_bones.contains("head");
            if (!is_corrected) {
                avatar.rig.human_bones = std::move(plain);
            }
        }
        is_corrected = (may_turn && turn_to_the_front(avatar)) || is_corrected;
    }
    guess_rig(avatar);
    return is_corrected;
}

}  // namespace floof
