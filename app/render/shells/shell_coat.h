#pragma once

#include <optional>
#include <tuple>

#include "fur/fins.h"
#include "render/draw_sort.h"
#include "render/shells/layer_runs.h"
#include "render/shells/painted_mask.h"
#include "render/skin/gpu_surface.h"

namespace floof {

/// What each of the shells' compute passes has to do in one frame.
struct ShellWork {
    void clear();

    WorkGroups triangles;
    WorkGroups vertices;
    WorkGroups refined_vertices;
    WorkGroups merged_triangles;
    WorkGroups fins;
    WorkGroups lit_vertices;
};

/// The shells and fins of one surface.
class ShellCoat {
public:
    ShellCoat(const FurContext& context, std::size_t surface);

    /// As FurKind::prepare.
    FurKind::Swap prepare(const CoatOnAvatar& coat);

    // What the compute passes need of it.
    const SurfaceGeometry& geometry() const { return skin_.geometry(); }
    const std::vector<glm::u8vec4>& vertex_masks() const { return vertex_masks_; }
    const std::vector<FinRoot>& fin_roots() const;
    /// After its fins, or its place among the joined surfaces, have changed.
    void place(std::size_t first_fin);

    /// A frame calls these in this order.
    void begin_frame(const RenderFrame& frame, ShellWork& work);
    void draw_shells(LayerBand band) const;
    void draw_fins() const;

    /// How many sets of triangles draw_shells() draws in turn.
    int shell_sets() const;
    float length() const { return skin_.undercoat_length(); }

private:
    struct Fins : FinScatter {
        std::size_t bytes() const;

        std::size_t geometry_bytes = 0;  ///< Its key in the cache keeps the geometry alive.
    };

    /// The skin has a program for each way that a frame may draw, so that neither a brush nor the governor compiles.
    struct Programs {
        const gl::Program* merged_shells;
        const gl::Program* stretched_shells;  ///< Null if no hair can be stretched.
        const gl::Program* single_shells;
        const gl::Program* fins;
        SkinPrograms skin;
        SkinPrograms reference_skin;
        SkinPrograms masked_bare_skin;  ///< For frames with no layers. Null unless the mask says where dye goes.
    };

    struct Parts {
        ShellParams shell;
        bool has_shells = false;
        std::shared_ptr<const SurfaceGeometry> geometry;
        std::shared_ptr<const GroomReading> groom;
        std::shared_ptr<const MaskTexture> preset_mask;
        std::shared_ptr<PaintedMask> painted_mask;
        std::shared_ptr<const PatternTextures> pattern;
        std::shared_ptr<const Fins> fins;
        bool is_coarse = false;   ///< The coat's own vertices are too far apart to hold its light.
        bool is_refined = false;  ///< But those of the refined coat are not, and the fast method draws that.
        Programs programs{};

        const MaskTexture* mask() const { return painted_mask ? &painted_mask->mask() : preset_mask.get(); }
        /// All that its MaskCover depends on.
        auto cover_sources() const { return std::tie(geometry, groom, preset_mask, painted_mask, shell.mask_uv_set); }
        bool is_vertex_lit() const { return !is_coarse || is_refined; }
    };

    std::shared_ptr<const Fins> request_fins(const std::shared_ptr<const SurfaceGeometry>& geometry,
                                             const ShellParams& shell) const;
    Programs request_programs(const SkinCoat& skin, const Parts& parts) const;
    void wear(const Parts& parts, const SurfaceGroom* groom);
    void choose_triangles(const RenderFrame& frame, Undercoat& undercoat);
    void add_work(ShellWork& work, Undercoat& undercoat);
    void bind() const;
    void draw_sorted(const gl::Program& program, std::size_t first_draw, std::size_t count) const;

    const FurContext& context_;
    GpuSurface& skin_;
    gl::Sampler base_sampler_;  ///< Reads one mip level, not two: hair hides where the level changes.
    gl::VertexArray merged_array_{"merged shells"};
    gl::VertexArray fin_array_{"fins"};
    std::optional<Parts> parts_;  ///< Empty while it is bare.
    std::vector<glm::u8vec4> vertex_masks_;
    gl::GrowingBuffer covered_first_{"covered triangles first", GL_R32UI};
    std::vector<std::size_t> covered_counts_;
    std::size_t first_fin_ = 0;

    /// What the current frame draws.
    bool fast_ = true;
    bool warms_up_ = false;
    int layers_ = 0;
    bool fins_on_ = false;
    std::size_t shell_triangles_ = 0;
    LayerRuns runs_;
    DrawSort::List triangle_list_;
    DrawSort::List fin_list_;
};

}  // namespace floof
