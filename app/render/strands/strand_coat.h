#pragma once

#include <optional>

#include "fur/strands/motion.h"
#include "fur/strands/settings.h"
#include "render/gpu_surface.h"
#include "render/strands/strand_buffers.h"

namespace floof {

StrandSkin skin_of(const GpuSurface& surface);

/// What all the surfaces' strands have in common in one frame.
struct StrandFrame {
    std::span<const glm::mat4> joints;
    std::span<const Ball> colliders;
    std::optional<double> time;
    float detail = 1;  ///< Multiplies the presets' own.
    float pixels_per_unit = 1;
    float longest_shells = 0;
};

/// The strands of one surface, which must outlive it and stay in place.
class StrandCoat {
public:
    StrandCoat(const GpuSurface& surface, SharedResources& shared) : surface_(surface), shared_(shared) {}

    /// Catches up with the surface's material and groom. Only a change of where strands stand grows them again.
    void refresh(double avatar_area);

    bool shows() const { return growth_.count > 0 && !surface_.look().hidden && height() > 0; }
    float height() const { return params_.height * surface_.look().fur_length; }
    int priority() const;

    /// A frame that shows it calls these in this order.
    void simulate(const StrandFrame& frame);
    void shape() const;
    void draw_shadow() const;
    void light() const;
    void draw(bool in_two_layers) const;
    void draw_guides() const;

private:
    /// With the maps, all that the growth depends on.
    struct Causes {
        GrowthSettings settings;
        std::shared_ptr<const SurfaceGroom> groom;
        std::tuple<std::string, bool, bool> comb_meaning;

        bool operator==(const Causes&) const = default;
    };

    Styling styling() const;
    void bind() const;

    const GpuSurface& surface_;
    SharedResources& shared_;
    StrandParams params_;
    ShellParams shell_;
    GreyMap density_map_;
    GreyMap height_map_;
    std::optional<Causes> causes_;
    StrandGrowth growth_;
    StrandMotion motion_;
    std::optional<StrandBuffers> buffers_;
    LobeTextures lobes_;
    gl::Buffer uniforms_;
    bool has_lod_guides_ = false;

    /// In the current frame.
    std::size_t drawn_ = 0;
    std::size_t casters_ = 0;
};

}  // namespace floof
