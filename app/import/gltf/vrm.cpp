#include "import/gltf/vrm.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "avatar/posing.h"
#include "core/error.h"
#include "core/text.h"
#include "import/gltf/gltf_morphs.h"

namespace floof {
namespace {

const std::map<std::string, std::string> kPresetNames = {{"a", "aa"},
                                                         {"i", "ih"},
                                                         {"u", "ou"},
                                                         {"e", "ee"},
                                                         {"o", "oh"},
                                                         {"joy", "happy"},
                                                         {"sorrow", "sad"},
                                                         {"fun", "relaxed"},
                                                         {"angry", "angry"},
                                                         {"blink", "blink"},
                                                         {"blink_l", "blinkLeft"},
                                                         {"blink_r", "blinkRight"},
                                                         {"lookup", "lookUp"},
                                                         {"lookdown", "lookDown"},
                                                         {"lookleft", "lookLeft"},
                                                         {"lookright", "lookRight"},
                                                         {"neutral", "neutral"}};

/// VRM 0.x counts the thumb's bones from one further in.
std::string bone_name_from_vrm0(std::string name) {
    for (const auto& [old_name, new_name] :
         {std::pair<std::string_view, std::string_view>("ThumbProximal", "ThumbMetacarpal"),
          {"ThumbIntermediate", "ThumbProximal"}}) {
        if (name.ends_with(old_name)) {
            return name.replace(name.size() - old_name.size(), old_name.size(), new_name);
        }
    }
    return name;
}

class VrmReader {
public:
    VrmReader(const GltfFile& file, std::span<const int> nodes, Avatar& avatar)
        : file_(file), nodes_(nodes), avatar_(avatar), rig_(avatar.rig) {}

    void read_version_0(const JsonCursor& vrm) {
        avatar_.skeleton.nodes[0].rest.rotation = glm::quat(0, 0, 1, 0);  // Half a turn about Y.
        for (const JsonCursor& bone : vrm["humanoid"]["humanBones"].elements()) {
            or_warn([&] { add_bone(bone_name_from_vrm0(bone["bone"].text()), bone["node"]); });
        }
        for (const JsonCursor& group : vrm["blendShapeMaster"]["blendShapeGroups"].elements()) {
            const auto preset = kPresetNames.find(to_lower(group["presetName"].text()));
            add_expression(preset == kPresetNames.end() ? group["name"].text() : preset->second, group);
            for (const JsonCursor& bind : group["binds"].elements()) {
                or_warn([&] { add_bind(bind["mesh"], bind["index"], bind["weight"].number(100) / 100); });
            }
        }
        rig_.gaze = vrm["firstPerson"]["lookAtTypeName"].text() == "BlendShape" ? Gaze::kMorphs : Gaze::kBones;
        limit_eyes(vrm["firstPerson"]["lookAtHorizontalOuter"]["yRange"]);
        for (const JsonCursor& group : vrm["secondaryAnimation"]["boneGroups"].elements()) {
            for (const JsonCursor& root : group["bones"].elements()) {
                or_warn([&] { add_spring(root, group["stiffiness"], group["dragForce"]); });  // VRM's spelling.
            }
        }
    }

    void read_version_1(const JsonCursor& vrm, const JsonCursor& spring_bones) {
        for (const auto& bone : vrm["humanoid"]["humanBones"].members()) {
            or_warn([&] { add_bone(bone.first, bone.second["node"]); });
        }
        for (const char* kind : {"preset", "custom"}) {
            for (const auto& [name, expression] : vrm["expressions"][kind].members()) {
                add_expression(name, expression);
                for (const JsonCursor& bind : expression["morphTargetBinds"].elements()) {
                    or_warn([&] {
                        add_bind(bind["node"].element_of(file_["nodes"])["mesh"], bind["index"],
                                 bind["weight"].number(1));
                    });
                }
            }
        }
        rig_.gaze = vrm["lookAt"]["type"].text() == "expression" ? Gaze::kMorphs : Gaze::kBones;
        limit_eyes(vrm["lookAt"]["rangeMapHorizontalOuter"]["outputScale"]);
        for (const JsonCursor& spring : spring_bones["springs"].elements()) {
            const JsonCursor root = spring["joints"].at(0);
            or_warn([&] { add_spring(root["node"], root["stiffness"], root["dragForce"]); });
        }
    }

    template <typename Action>
    void or_warn(const Action& action) {
        try {
            action();
        } catch (const Error& error) {
            avatar_.warnings.emplace_back(error.what());
        }
    }

private:
    int node_of(const JsonCursor& reference) const { return nodes_[reference.index_into(file_["nodes"])]; }

    void add_bone(const std::string& name, const JsonCursor& node) {
        if (is_set(node)) {
            rig_.human_bones[name] = node_of(node);
        }
    }

    /// Flat anime irises leave their sockets if they turn further than the file says.
    void limit_eyes(const JsonCursor& degrees) {
        if (rig_.gaze == Gaze::kBones) {
            rig_.eye_degrees = std::clamp(degrees.number(rig_.eye_degrees), 0.0F, rig_.eye_degrees);
        }
    }

    void add_expression(const std::string& name, const JsonCursor& source) {
        rig_.expressions.push_back({.name = name, .binary = source["isBinary"].flag()});
    }

    void add_bind(const JsonCursor& mesh, const JsonCursor& target, float weight) {
        const auto [entry, is_new] = morph_names_.try_emplace(mesh.index_into(file_["meshes"]));
        if (is_new) {
            entry->second = morph_names(file_, entry->first);
        }
        if (target.count() >= entry->second.size()) {
            target.reject("names a morph target that the mesh does not have");
        }
        const std::vector<Morph>& morphs = avatar_.mesh.morphs;
        const int morph = std::ranges::find(morphs, entry->second[target.count()], &Morph::name) - morphs.begin();
        // Several meshes' morphs of one name are one morph here, and must not add up.
        std::vector<MorphBind>& binds = rig_.expressions.back().binds;
        if (morph < std::ssize(morphs) && weight > 0 && std::ranges::count(binds, morph, &MorphBind::morph) == 0) {
            binds.push_back({morph, std::min(weight, 1.0F)});
        }
    }

    /// Without colliders a lively spring would swing through the body, so these are on the firm side.
    void add_spring(const JsonCursor& root, const JsonCursor& stiffness, const JsonCursor& drag) {
        const int node = node_of(root);
        if (!carries_human_bone(avatar_, node)) {
            rig_.springs.push_back({.root_node = node,
                                    .frequency = 2 + 2 * std::sqrt(std::clamp(stiffness.number(1), 0.0F, 4.0F)),
                                    .damping = 0.3F + 0.6F * std::clamp(drag.number(0.5F), 0.0F, 1.0F)});
        }
    }

    const GltfFile& file_;
    std::span<const int> nodes_;
    Avatar& avatar_;
    Rig& rig_;
    std::map<std::size_t, std::vector<std::string>> morph_names_;  ///< By the file's mesh.
};

}  // namespace

void read_vrm(const GltfFile& file, std::span<const int> nodes, Avatar& avatar) {
    VrmReader reader(file, nodes, avatar);
    reader.or_warn([&] {
        const JsonCursor extensions = file["extensions"];
        if (extensions["VRMC_vrm"]) {
            reader.read_version_1(extensions["VRMC_vrm"], extensions["VRMC_springBone"]);
        } else if (extensions["VRM"]) {
            reader.read_version_0(extensions["VRM"]);
        }
    });
}

}  // namespace floof
