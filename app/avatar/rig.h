#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/face_shapes.h"

namespace floof {

struct MorphBind {
    int morph = 0;  ///< Index into Mesh::morphs.
    float weight = 1;
};

/// A named mix of morphs. VRM presets carry their 1.0 names.
struct Expression {
    std::string name;
    std::vector<MorphBind> binds;
    bool binary = false;  ///< Either off or fully on.
};

/// A bone and its descendants, which swing after their parent.
struct SpringChain {
    int root_node = 0;
    float frequency = 3;   ///< Hertz.
    float damping = 0.4F;  ///< 1 settles without overshoot.
};

/// What turns the eyes. A VRM says which; other files get both, where they have them.
enum class Gaze { kBonesAndMorphs, kBones, kMorphs };

/// What the avatar's bones and morphs are for.
struct Rig {
    /// Nodes by VRM 1.0's humanoid names ("head", "leftUpperArm"), from the file or guessed from node names.
    std::map<std::string, int, std::less<>> human_bones;
    std::vector<Expression> expressions;
    std::vector<SpringChain> springs;
    Gaze gaze = Gaze::kBonesAndMorphs;
    float eye_degrees = 15;  ///< How far eye bones turn.
    /// The user's own mappings, which replace those found by name. An empty list turns the shape off.
    std::map<Shape, std::vector<MorphBind>> shape_overrides;
};

}  // namespace floof
