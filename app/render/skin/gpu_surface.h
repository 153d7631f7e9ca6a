#pragma once

#include <memory>
#include <optional>

#include "render/fur_kind.h"
#include "render/skin/joined_surfaces.h"

namespace floof {

/// How a coat trails behind the skeleton.
struct CoatSpring {
    float stiffness = 0;
    float damping = 0;

    bool operator==(const CoatSpring&) const = default;
};

/// What a coat needs of the skin under it.
struct SkinCoat {
    std::shared_ptr<const GpuAvatar> avatar;
    ShellParams shell;  ///< That section also dyes the skin, and says what its vertex colours mean.
    std::shared_ptr<const GroomReading> groom;
    std::shared_ptr<SurfaceGeometry> geometry;
    bool has_strands = false;
    bool glows = false;
};

struct SkinPrograms {
    const gl::Program* skin = nullptr;
    /// Cheaper ones, for the two sides of triangles that are furred all over. They may be null.
    const gl::Program* covered = nullptr;
    const gl::Program* covered_back = nullptr;
    const gl::Program* shadow = nullptr;
    const gl::Program* outline = nullptr;   ///< Null for a surface that has none.
    const gl::Program* emission = nullptr;  ///< Null while the avatar has no glow.
};

/// Some of a surface's triangles, in an order of the caller's.
struct TriangleRange {
    const gl::Buffer* indices = nullptr;  ///< Null for all the triangles, in their own order.
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Fur that covers a skin in the current frame. The skin is shaded as its roots, and casts its shadow.
struct Undercoat {
    float length = 0;
    int layers = 0;         ///< 0 while the fur is turned off.
    SkinPrograms programs;  ///< Null for those of bare skin.
    const gl::Texture* mask = nullptr;
    int mask_uv_set = 0;
    float mask_reach = 0;
    bool fins_on = false;
    float fin_spacing = 0;
    bool has_pattern = false;
    bool is_coarse = false;                ///< The shells are lit for each pixel.
    std::size_t first_shell_triangle = 0;  ///< Among the coat's own triangles, and then its other ones.
    int first_fin = 0;
    int first_triangle_key = 0;
    int first_fin_key = 0;
    /// The triangles to draw the skin with, of which the first `covered_count` show no bare skin.
    TriangleRange skin_triangles;
    std::size_t covered_count = 0;
};

/// Exporters often mark a whole body as blended, so the solid parts of such a surface are drawn as opaque.
enum class SkinPart { kSolid, kSeeThrough };

/// One surface of a model: its posed mesh, which other kinds of fur grow on, and its own part in each pass.
class GpuSurface {
public:
    GpuSurface(const FurContext& context, std::size_t index);

    // For FurKind::prepare.

    /// It never needs a job: it is one pass over the vertices, and a brush would lag if it waited.
    std::shared_ptr<const GroomReading> read_groom(const std::shared_ptr<const SurfaceSource>& source,
                                                   const ShellParams& shell,
                                                   const std::shared_ptr<const SurfaceGroom>& groom) const;
    /// Empty until the geometry is ready.
    std::optional<SkinCoat> request(const CoatOnAvatar& coat) const;
    /// `coat_features` are those of the undercoat, or 0.
    SkinPrograms request_programs(const SkinCoat& coat, Features coat_features) const;
    /// The switches for the base colour, its alpha, the emission and the toon shade.
    Features colour_features(const GpuAvatar& avatar) const;
    /// The same, for a program that reads each texture only once. Hair hides the difference.
    Features quick_features(const GpuAvatar& avatar) const;
    void wear(const SkinCoat& coat, SkinPrograms bare);

    // A frame calls these in this order.

    /// The surface is bare in this frame, unless set_undercoat() follows. The look must outlast the frame.
    void begin_frame(const SurfaceLook& look);
    void set_undercoat(const Undercoat& undercoat) { undercoat_ = undercoat; }
    /// Empty if the coat does not move.
    std::optional<CoatSpring> spring() const;
    void write_uniforms(const FrameSettings& settings, int first_joint);

    void draw_shadow() const;
    bool emits() const;
    void draw_emission() const;
    /// With its outline.
    void draw_skin(SkinPart part, const TriangleRange& range = {}) const;

    /// For a draw. Binds its blocks and textures, but not the joined buffers.
    void bind() const;
    /// With whatever program is in use.
    void draw_triangles(const TriangleRange& range = {}) const;

    std::size_t index() const { return index_; }
    const SurfaceTextures& textures() const { return context_.avatar->textures[index_]; }
    const SurfaceSource& source() const { return context_.avatar->shape->surfaces[index_]; }
    const Appearance& own_appearance() const { return context_.avatar->originals[index_].appearance; }
    int render_queue() const { return own_appearance().render_queue; }
    const SurfaceLook& look() const { return *look_; }
    const SurfaceGeometry& geometry() const { return *coat_.geometry; }
    float undercoat_length() const { return undercoat_ ? undercoat_->length : 0; }
    bool has_fur() const { return undercoat_.has_value() || coat_.has_strands; }

private:
    /// `culled` is GL_BACK, GL_FRONT or GL_NONE.
    void draw_with(const gl::Program& program, GLenum culled, const TriangleRange& range = {}) const;
    void draw_covered_apart() const;
    const SkinPrograms& programs() const;
    GLenum culled_face() const;
    bool shows_outline(SkinPart part) const;

    const FurContext& context_;
    std::size_t index_;
    gl::Buffer appearance_uniforms_;
    gl::VertexArray vertex_array_{"surface"};
    std::size_t attached_layout_ = 0;
    SkinCoat coat_;
    SkinPrograms bare_;

    /// Of the current frame.
    const SurfaceLook* look_ = nullptr;
    std::optional<Undercoat> undercoat_;
    ShellParams frame_shell_;
};

}  // namespace floof
