#include "import/bind_pose.h"

#include <cmath>
#include <map>

#include "avatar/pose.h"
#include "import/decompose.h"

namespace floof {
namespace {

/// Whether the move is only what animation does to hips: a shift and a modest turn, not standing a model up or
/// resizing it after it was bound.
bool is_slight(const glm::mat4& move) {
    const float trace = move[0][0] + move[1][1] + move[2][2];  // 1 + 2 cos(angle), for a rotation.
    return trace > 2.2F && trace < 3.1F;
}

}  // namespace

void restore_bind_pose(Draft& draft) {
    std::vector<Node>& nodes = draft.avatar.skeleton.nodes;
    std::vector<glm::mat4> placed = node_matrices(draft.avatar.skeleton, file_pose(draft.avatar));
    std::map<int, glm::mat4> bound;
    for (const Part& part : draft.parts) {
        for (const Joint& joint : part.joints) {
            if (std::isnormal(glm::determinant(joint.inverse_bind))) {
                bound.try_emplace(joint.node, placed[part.node] * glm::inverse(joint.inverse_bind));
            }
        }
    }
    if (bound.empty()) {
        return;
    }
    const glm::mat4 top_move = placed[bound.begin()->first] * glm::inverse(bound.begin()->second);
    const glm::mat4 kept_move = is_slight(top_move) ? glm::mat4(1) : top_move;
    for (int node = 1; node < std::ssize(nodes); ++node) {
        const glm::mat4& parent = placed[nodes[node].parent];
        if (bound.contains(node) && std::isnormal(glm::determinant(kept_move * bound[node] * parent))) {
            nodes[node].rest = decompose(glm::inverse(parent) * kept_move * bound[node]);
        }
        placed[node] = parent * nodes[node].rest.matrix();
    }
}

}  // namespace floof
