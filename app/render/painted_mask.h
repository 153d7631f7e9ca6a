#pragma once

#include <memory>

#include "avatar/surface_groom.h"
#include "render/surface_source.h"
#include "render/texture_cache.h"

namespace floof {

/// A surface's painted mask, times its preset's, as one texture. A dab sends only the rows that it changed.
class PaintedMask {
public:
    /// `groom` must have a mask. `preset`, which may be null, lies in the model's `uv_set`.
    std::shared_ptr<const MaskTexture> update(const SurfaceSource& source, const SurfaceGroom& groom,
                                              std::shared_ptr<const MaskTexture> preset, int uv_set);

private:
    void send_rows(int first_row, int end_row);

    std::shared_ptr<const Image> painted_;
    std::shared_ptr<const MaskLayout> layout_;
    std::shared_ptr<const MaskTexture> preset_;  ///< Held even while replaced, so that the cache keeps it.
    int uv_set_ = 0;

    /// The preset's mask in the layout, and that times the paint. Both are empty if the paint stands alone.
    Image base_;
    Image product_;
    std::shared_ptr<MaskTexture> texture_;
};

}  // namespace floof
