#pragma once

#include <optional>

#include "fur/strands/motion.h"
#include "fur/strands/settings.h"
#include "render/draw_sort.h"
#include "render/skin/gpu_surface.h"
#include "render/strands/joined_strands.h"

namespace floof {

/// What all the surfaces' strands have in common in one frame.
struct StrandFrame {
    std::span<const glm::mat4> joints;
    std::span<const Ball> colliders;
    std::optional<double> time;
    float detail = 1;  ///< Multiplies the presets' own.
    float pixels_per_unit = 1;
    float longest_shells = 0;
    bool straightens = false;  ///< Strands that are short in the picture may be drawn in fewer pieces.
};

/// The strands of one surface, which must outlive it and stay in place.
class StrandCoat {
public:
    struct Programs {
        const gl::Program* roots;
        const gl::Program* shadow;
        const gl::Program* one_layer;
        const gl::Program* two_layers;
        const gl::Program* guide_lines;  ///< Null unless the guides are shown.
        const gl::Program* emission;     ///< Null while the avatar has no glow.
    };

    struct Parts {
        StrandParams params;
        float comb_scale = 1;
        JoinedStrands::Member member;
        Programs programs{};
        Extent avatar;
    };

    /// For FurKind::prepare. The coat must have strands. `worn` is the surface's present StrandCoat, or null.
    static Parts request(const FurContext& context, std::size_t surface, const CoatOnAvatar& coat,
                         const StrandCoat* worn);

    StrandCoat(const GpuSurface& surface, JoinedStrands& joined, DrawSort& sort);

    /// Ropes that stay in their places keep moving as they were.
    void wear(const Parts& parts);

    bool shows() const { return growth().count > 0 && !surface_.look().hidden && height() > 0; }
    float height() const { return parts_.params.height * surface_.look().fur_length; }
    int priority() const;

    /// A frame that shows it calls these in this order.
    void simulate(const StrandFrame& frame);
    void draw_roots(const ScreenPass& screen_pass) const;
    void draw_shadow() const;
    void draw(bool in_two_layers) const;
    void draw_guides() const;
    void draw_emission() const;

    std::size_t surface() const { return surface_.index(); }
    const StrandGrowth& growth() const { return parts_.member.grown->growth; }
    bool has_lod_guides() const { return parts_.member.grown->has_lod_guides; }
    std::size_t drawn() const { return drawn_; }

private:
    int pieces_for(const StrandFrame& frame) const;
    Styling styling() const;
    void bind() const;

    const GpuSurface& surface_;
    JoinedStrands& joined_;
    DrawSort& sort_;
    Parts parts_;
    StrandMotion motion_;
    gl::VertexArray vertex_array_{"strands"};

    /// In the current frame.
    int pieces_ = 0;
    DrawSort::List list_;
    std::size_t drawn_ = 0;
    std::size_t casters_ = 0;
    std::size_t emitters_ = 0;
};

}  // namespace floof
