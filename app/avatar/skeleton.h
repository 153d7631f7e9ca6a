#pragma once

#include <glm/mat4x4.hpp>
#include <string>
#include <vector>

#include "core/transform.h"

namespace floof {

inline constexpr int kNoNode = -1;

struct Node {
    std::string name;
    int parent = kNoNode;
    Transform rest;  ///< Relative to the parent.
};

/// What vertices are bound to. A mesh with no skin is bound to its node, through an identity matrix.
struct Joint {
    int node = 0;
    glm::mat4 inverse_bind{1};
};

/// Parents come before their children. Node 0 is the only root; it stands the file upright and facing +Z.
struct Skeleton {
    std::vector<Node> nodes;
    std::vector<Joint> joints;
};

}  // namespace floof
