#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "avatar/mesh.h"

namespace floof {

/// A UV for each index, such that triangles do not overlap, texels are of about one size, and patches have gutters in
/// a picture `side` texels wide. `side` is raised if the gutters alone would fill it.
std::vector<glm::vec2> lay_out_atlas(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                                     int& side);

}  // namespace floof
