#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "avatar/posing.h"
#include "avatar/skinning.h"
#include "import/import_model.h"
#include "support/folders.h"
#include "support/glb_builder.h"

namespace floof::test {

inline Avatar imported(const GlbBuilder& model) {
    const ScratchFolder folder;
    return import_model(model.save(folder / "model.glb"));
}

inline testing::AssertionResult near(const glm::vec3& got, const glm::vec3& wanted, float tolerance = 1e-3F) {
    return testing::AssertionResult(glm::distance(got, wanted) <= tolerance)
           << "got (" << got.x << ", " << got.y << ", " << got.z << "), wanted (" << wanted.x << ", " << wanted.y
           << ", " << wanted.z << ")";
}

/// Throws if there is none.
inline int node_named(const Avatar& avatar, std::string_view name) {
    const std::vector<Node>& nodes = avatar.skeleton.nodes;
    return &nodes.at(std::ranges::find(nodes, name, &Node::name) - nodes.begin()) - nodes.data();
}

inline glm::vec3 place_of(const Avatar& avatar, const Pose& pose, std::string_view name) {
    return node_matrix(avatar.skeleton, pose, node_named(avatar, name))[3];
}

/// The file's pose, with the last morph fully on.
inline Pose last_morph_on(const Avatar& avatar) {
    Pose pose = file_pose(avatar);
    pose.morph_weights.at(pose.morph_weights.size() - 1) = 1;
    return pose;
}

/// A chain of nodes, each `step` from the one before. Returns the last.
inline int add_chain(GlbBuilder& model, int parent, std::initializer_list<std::string> names, const glm::vec3& step) {
    for (const std::string& name : names) {
        parent = model.node(name, parent, step);
    }
    return parent;
}

/// Deals the last mesh's vertices out to nodes 1 to `last`, so that each of those bones moves some.
inline void bind_to_all(GlbBuilder& model, int last) {
    std::vector<int> nodes(model.vertex_count());
    std::ranges::generate(nodes, [&, at = 0]() mutable { return 1 + at++ % last; });
    model.bind(nodes);
}

}  // namespace floof::test
