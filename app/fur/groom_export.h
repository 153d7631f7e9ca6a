#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "avatar/avatar.h"
#include "fur/groom.h"
#include "fur/groom_mask.h"
#include "material/material.h"

namespace floof {

/// A surface's comb and mask as they are drawn, from the model, the preset and the paint together.
struct ExportedGroom {
    std::vector<GroomVertex> points;    ///< One for each of the surface's vertices.
    std::shared_ptr<const Image> mask;  ///< Null if there is none.
    int mask_uv_set = 0;
    /// Set if the mask is not in the model's UVs. Its `uvs` must then be written as that UV set.
    std::optional<LayoutSplit> split;
};

/// `groom` may be null.
ExportedGroom export_groom(const Avatar& avatar, std::size_t surface, const Material& material,
                           const SurfaceGroom* groom);

}  // namespace floof
