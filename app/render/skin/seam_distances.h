#pragma once

#include <span>
#include <vector>

#include "fur/coat_mesh.h"

namespace floof {

/// For each of `resting`, which the coat was made from: how far it is along the edges to the nearest UV seam or open
/// edge, up to `most`. Past that, its textures hold some other part of the model.
std::vector<float> seam_distances(const CoatMesh& coat, std::span<const Vertex> resting, float most);

}  // namespace floof
