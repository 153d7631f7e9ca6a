#pragma once

#include <span>
#include <vector>

#include "render/skin/gpu_surface.h"
#include "render/skin/skin_samples.h"
#include "render/skin/triangle_order.h"

namespace floof {

/// Draws the surfaces whose material is blended, in the order of their render queues and then from far to near.
///
/// The solid parts of such a surface write depth, so that they hide fur and each other exactly. A later queue must
/// still show over them from behind, unless the material asks to write depth. So the queues are drawn from the last to
/// the first: each is tested against a depth that no earlier queue has written yet, marks its solid parts in the
/// stencil to keep the earlier ones out, and blends its see-through parts under what the overlay holds.
class BlendedSurfaces {
public:
    /// It takes the blended ones. They must outlive it.
    explicit BlendedSurfaces(std::span<const GpuSurface> surfaces);

    /// Once a frame, before draw().
    void sort(const RenderFrame& frame);
    /// After sort(). The overlay takes much memory, so only a frame that may be live asks for it ahead.
    SkinSamples::Needs needs(const FrameSettings& settings) const;
    /// After the opaque surfaces.
    void draw(SkinSamples& samples) const;

private:
    struct Entry {
        const GpuSurface* surface;
        TriangleOrder order;
        gl::Buffer sorted_indices;
        int queue;
        bool writes_depth;
        bool is_skipped = false;  ///< It covers nothing in this frame, which spares the overlay's passes.

        bool furred() const { return surface->undercoat_length() > 0; }
        /// Whether a later queue shows over its solid parts.
        bool yields() const { return !furred() && !writes_depth; }
        bool has_solid_parts() const;
        bool has_see_through_parts() const;
        bool in_overlay() const { return !furred() && has_see_through_parts() && !is_skipped; }
    };

    void draw_bare(SkinSamples& samples) const;
    void draw_bare_queue(std::size_t rank, SkinSamples& samples) const;
    std::size_t hide_later_queues(const SkinSamples& samples) const;
    void stop_hiding(std::size_t first_hidden, const SkinSamples& samples) const;
    void draw_yielding_solids(std::size_t rank) const;
    void draw_see_through(int queue, bool furred) const;

    std::vector<Entry> entries_;  ///< By rising queue.
    std::vector<int> queues_;     ///< Each once, rising.
    // Only for within a call. They are kept so that it allocates nothing.
    std::vector<std::uint32_t> indices_;
    mutable std::vector<TriangleRun> runs_;
};

}  // namespace floof
