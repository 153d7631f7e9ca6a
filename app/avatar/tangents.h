#pragma once

#include "avatar/normals.h"

namespace floof {

/// Doubles each vertex that lacks a tangent and lies where the UVs mirror, since the two sides need opposite ones.
void split_mirrored_vertices(Avatar& avatar);

/// Gives a tangent to each vertex whose tangent is zero. Without usable UVs the binormal points up the model.
void complete_tangents(Mesh& mesh, const RestShape& rest, const Welding& welding);

}  // namespace floof
