#pragma once

#include <cstddef>

#include "material/material.h"
#include "material/strand_params.h"

namespace floof {

bool has_strands(const Material& material);

/// The `strands` section, which it must have, in the avatar's own units and with a size in place of each 0.
StrandParams resolved_strands(const Material& material, float avatar_height, double avatar_area);

/// Of each guide and strand. A very large coat gets fewer, to bound its memory.
int segment_count(const StrandParams& resolved, std::size_t strands);

/// The share of strands to draw, or of ropes to simulate, at a level of detail from 0 to 1.
float detail_share(float lod);

/// Which of a list are in use. Past the share asked for they fade out, so that none pops as the share changes.
struct DetailCut {
    DetailCut(std::size_t count, float share);

    /// 0..1.
    float presence(std::size_t index) const;

    float end = 0;
    float band = 1;
    std::size_t used = 0;
    float widening = 1;  ///< What keeps the sum of all presences equal to the whole count.
};

}  // namespace floof
