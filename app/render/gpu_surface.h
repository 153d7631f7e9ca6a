#pragma once

#include <memory>
#include <optional>
#include <span>

#include "avatar/surface_look.h"
#include "fur/coat_motion.h"
#include "material/material.h"
#include "render/frame_settings.h"
#include "render/outline_fins.h"
#include "render/painted_mask.h"
#include "render/shells.h"
#include "render/texture_cache.h"

namespace floof {

/// What all of a Renderer's surfaces have in common.
struct SharedResources {
    ShaderLibrary shaders;
    TextureCache textures;
    gl::TexelBuffer morph_weights;
    float avatar_height = 1;
    float avatar_radius = 1;
    std::uint32_t seed = 0;
    std::size_t surface_count = 0;
};

/// Exporters often mark a whole body as blended, so the solid parts of such a surface are drawn as opaque.
enum class SkinPart { kSolid, kSeeThrough };

/// One surface with its material, and its part in each pass. The Renderer sets the targets and the blending.
class GpuSurface {
public:
    GpuSurface(const Avatar& avatar, const Surface& surface, std::span<const Vertex> rest, SharedResources& shared);

    void set_material(const Material& material);
    void set_look(const SurfaceLook& look) { appearance_ = (look_ = look).appearance; }
    float fur_length() const { return has(kHasFur) ? shell_.length * look_.fur_length : 0; }
    void set_groom(std::shared_ptr<const SurfaceGroom> groom);
    bool blended() const { return has(kIsAlphaBlended); }

    /// A frame calls these in this order.
    void pose(std::span<const glm::mat4> joints, const FrameSettings& settings);
    void choose_fur();
    void draw_shadow() const;
    void light_vertices() const;
    void draw_skin(SkinPart part) const;
    void draw_shells(LayerBand band) const;
    void draw_fins() const;

    /// For the strands that grow on it.
    const SurfaceSource& source() const { return source_; }
    const Material& material() const { return material_; }
    const std::shared_ptr<const SurfaceGroom>& groom() const { return groom_; }
    const SurfaceLook& look() const { return look_; }
    Features features() const { return features_; }
    void bind_coat() const {
        bind();
        geometry_->bind_coat_buffers();
    }

private:
    bool has(Features features) const { return (features_ & features) != 0; }
    void write_uniforms(const Quality& quality) const;
    Features appearance_features(bool furred) const;
    Features coat_features() const;
    Features frame_features() const;
    void bind() const;
    void draw_triangles(const gl::Program& program) const;

    SharedResources& shared_;
    Appearance appearance_;
    SurfaceLook look_;
    SurfaceSource source_;
    std::shared_ptr<const gl::Texture> base_texture_;
    gl::Sampler base_for_shells_;  ///< Reads one mip level, not two: hair hides where the level changes.
    std::shared_ptr<const gl::Texture> emissive_texture_;
    std::shared_ptr<const gl::Texture> shade_texture_;
    gl::Buffer surface_uniforms_;
    gl::Buffer shell_uniforms_;
    gl::TexelBuffer joints_;

    Material material_;
    std::shared_ptr<const SurfaceGroom> groom_;  ///< May be null.
    PaintedMask painted_mask_;
    ShellParams shell_;
    Features features_ = 0;
    std::optional<SurfaceGeometry> geometry_;
    std::shared_ptr<const MaskTexture> mask_;
    std::shared_ptr<const PatternTextures> pattern_;
    std::optional<MergedShells> merged_shells_;
    std::optional<OutlineFins> fins_;
    CoatMotion motion_;

    /// What the current frame draws.
    RenderMethod method_ = RenderMethod::kFast;
    int layers_ = 0;
    bool fins_on_ = false;
};

}  // namespace floof
