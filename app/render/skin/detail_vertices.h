#pragma once

#include <vector>

#include "render/skin/simplified_coat.h"

namespace floof {

struct SurfaceCharts;

/// The coat's vertices, for simplify_coat(). Bare ones are locked.
std::vector<DetailVertex> detail_vertices(const SurfaceCharts& charts, float avatar_radius);

}  // namespace floof
