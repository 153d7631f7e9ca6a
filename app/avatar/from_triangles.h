#pragma once

#include <cstdint>
#include <vector>

#include "avatar/avatar.h"

namespace floof {

/// An avatar of one surface, bound to one node, for programs that bring their own mesh. Only positions are needed:
/// normals are made if they are zero, and tangents always. Throws Error if `indices` are not triangles of `vertices`.
Avatar avatar_from_triangles(std::vector<Vertex> vertices, std::vector<std::uint32_t> indices,
                             const Appearance& appearance = {});

}  // namespace floof
