#pragma once

#include <vector>

#include "avatar/avatar.h"
#include "avatar/pose.h"

namespace floof {

/// The mesh's vertices after morphs and skinning, in scene space. The GPU does the same for drawing.
std::vector<Vertex> posed_vertices(const Avatar& avatar, const Pose& pose);

Bounds posed_bounds(const Avatar& avatar, const Pose& pose);

}  // namespace floof
