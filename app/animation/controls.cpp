#include "animation/controls.h"

#include <algorithm>

#include "animation/shape_names.h"
#include "avatar/posing.h"
#include "avatar/topology.h"

namespace floof {
namespace {

/// The vertices that a morph moves, leaving out the noise that exporters add to the rest.
std::vector<std::uint32_t> moved_vertices(const Morph& morph) {
    float largest = 0;
    for (const MorphDelta& delta : morph.deltas) {
        largest = std::max(largest, glm::length(delta.position));
    }
    std::vector<std::uint32_t> moved;
    for (const MorphDelta& delta : morph.deltas) {
        if (glm::length(delta.position) > 0.05F * largest) {
            moved.push_back(delta.vertex);
        }
    }
    return moved;
}

/// Morphs on separate parts, such as the face's and the teeth's, work together. Of those on one part, such as
/// "vrc.v_aa" and "A", only the first is taken, or the mouth would open twice as far.
Expression combine_morphs(const Mesh& mesh, const std::multimap<int, int>& morphs_by_doubt) {
    Expression control;
    std::vector<bool> taken(mesh.vertices.size());
    for (const auto& [doubt, morph] : morphs_by_doubt) {
        const std::vector<std::uint32_t> moved = moved_vertices(mesh.morphs[morph]);
        if (std::ranges::none_of(moved, [&](std::uint32_t vertex) { return taken[vertex]; })) {
            std::ranges::for_each(moved, [&](std::uint32_t vertex) { taken[vertex] = true; });
            control.name += (control.binds.empty() ? "" : ", ") + mesh.morphs[morph].name;
            control.binds.push_back({.morph = morph});
        }
    }
    return control;
}

}  // namespace

Expression as_control(Expression expression) {
    expression.name.insert(0, "expression ");
    return expression;
}

Controls find_controls(const Avatar& avatar) {
    Controls controls;
    std::map<std::string, int> doubts;
    for (const Expression& expression : avatar.rig.expressions) {
        const std::optional<ShapeName> name = understand_shape_name(expression.name);
        if (name && !expression.empty() && (!doubts.contains(name->meaning) || name->doubt < doubts[name->meaning])) {
            doubts[name->meaning] = name->doubt;
            controls[name->meaning] = as_control(expression);
        }
    }
    std::map<std::string, std::multimap<int, int>> matches;
    for (int morph = 0; morph < std::ssize(avatar.mesh.morphs); ++morph) {
        const std::optional<ShapeName> name = understand_shape_name(avatar.mesh.morphs[morph].name);
        if (name && !avatar.mesh.morphs[morph].deltas.empty()) {
            matches[name->meaning].emplace(name->doubt, morph);
        }
    }
    for (const auto& [meaning, morphs] : matches) {
        controls.try_emplace(meaning, combine_morphs(avatar.mesh, morphs));
    }
    return controls;
}

float degrees_turned(const Avatar& avatar, const RestShape& rest, const Expression& control, int node) {
    const auto is_of_node = [&](const Influence& influence) {
        return influence.weight > 0.5F &&
               is_within(avatar.skeleton, avatar.skeleton.joints[influence.joint].node, node);
    };
    const glm::vec3 pivot = node_matrix(avatar.skeleton, file_pose(avatar), node)[3];
    float arc = 0;
    float radius = 0;
    for (const MorphBind& bind : control.binds) {
        for (const MorphDelta& delta : avatar.mesh.morphs[bind.morph].deltas) {
            if (std::ranges::any_of(influences_of(avatar.mesh, avatar.mesh.vertices[delta.vertex]), is_of_node)) {
                arc = std::max(arc, glm::length(rest.axes[delta.vertex] * delta.position) * bind.weight);
                radius = std::max(radius, glm::distance(rest.positions[delta.vertex], pivot));
            }
        }
    }
    return radius > 0 ? glm::degrees(arc / radius) : 0;
}

}  // namespace floof
