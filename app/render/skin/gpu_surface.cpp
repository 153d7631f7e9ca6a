#include "render/skin/gpu_surface.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "material/strand_params.h"
#include "render/skin/appearance_uniforms.h"
#include "render/skin/bindings.h"

namespace floof {
namespace {

constexpr Features kHasAlpha = kIsAlphaMasked | kIsAlphaBlended;

void bind_if_any(const gl::Texture* texture, GLuint unit) {
    if (texture != nullptr) {
        texture->bind(unit);
    }
}

/// One bit for each of these slots that has a texture.
unsigned maps_among(const SurfaceTextures& textures, std::initializer_list<TextureSlot> slots) {
    unsigned maps = 0;
    for (const TextureSlot slot : slots) {
        maps |= textures.in(slot) != nullptr ? 1U << static_cast<unsigned>(slot) : 0;
    }
    return maps;
}

/// The switches that only skin.vert and skin.frag have.
std::string skin_defines(unsigned maps, bool has_rim, bool is_outline) {
    return fmt::format("#define MAPS {}\n#define HAS_RIM {:d}\n#define IS_OUTLINE {:d}\n", maps, has_rim, is_outline);
}

}  // namespace

GpuSurface::GpuSurface(const FurContext& context, std::size_t index)
    : context_(context),
      index_(index),
      appearance_uniforms_(gl::Buffer::writable("appearance", sizeof(AppearanceUniforms))) {}

std::shared_ptr<const GroomReading> GpuSurface::read_groom(const std::shared_ptr<const SurfaceSource>& source,
                                                           const ShellParams& shell,
                                                           const std::shared_ptr<const SurfaceGroom>& groom) const {
    return context_.cache.get<const GroomReading>(
        std::tuple(source, groom, shell.vertex_color, shell.flip_green, shell.comb_from_srgb),
        [&](const std::stop_token&) { return GroomReading(source, shell, groom); });
}

std::optional<SkinCoat> GpuSurface::request(const CoatOnAvatar& coat) const {
    SkinCoat skin{.avatar = coat.avatar,
                  .shell = resolved_shell(coat.material, coat.spaced_on->extent.height),
                  .has_strands = coat.material.strands && coat.material.strands->enabled,
                  .glows = coat.glows};
    skin.groom = read_groom(coat.avatar->source(index_), skin.shell, coat.groom);
    std::shared_ptr<const GroomReading> spaced = read_groom(coat.spacing_source(index_), skin.shell, coat.groom);
    if (spaced->all_bare != skin.groom->all_bare) {
        spaced = skin.groom;  // A bare surface has no charts to keep.
    }
    const CoatShape shape(skin.shell);
    skin.geometry = coat_.geometry;
    if (!skin.geometry || !skin.geometry->fits(shape, *spaced)) {
        skin.geometry = context_.cache.request<SurfaceGeometry>(
            std::tuple(spaced->source, coat.groom, shape),
            [shape, spaced, radius = coat.spaced_on->extent.radius](const std::stop_token&) {
                return SurfaceCharts(shape, spaced, radius);
            });
    }
    return skin.geometry ? std::optional(std::move(skin)) : std::nullopt;
}

Features GpuSurface::colour_features(const GpuAvatar& avatar) const {
    const Appearance& own = avatar.originals[index_].appearance;
    const SurfaceTextures& textures = avatar.textures[index_];
    const Features emission = textures.emits_nothing ? kEmitsNothing : kHasEmissiveTexture;
    return features_if(textures.in(TextureSlot::kBase) != nullptr, kHasBaseTexture) |
           features_if(textures.in(TextureSlot::kEmissive) != nullptr, emission) |
           features_if(textures.in(TextureSlot::kShade) != nullptr, kHasShadeTexture) |
           features_if(own.base_texture && texture_in(own, TextureSlot::kShade) == own.base_texture, kShadeIsBase) |
           features_if(textures.in(TextureSlot::kUvAnimationMask) != nullptr, kHasAnimationMask) |
           features_if(own.shade.has_value(), kIsToon) | features_if(own.unlit && !own.shade, kIsUnlit) |
           features_if(own.alpha_mode == AlphaMode::kMask, kIsAlphaMasked) |
           features_if(own.alpha_mode == AlphaMode::kMask && textures.least_alpha < 1, kHasTextureAlpha) |
           features_if(own.alpha_mode == AlphaMode::kBlend, kIsAlphaBlended);
}

Features GpuSurface::quick_features(const GpuAvatar& avatar) const {
    return colour_features(avatar) | kReadsQuickly | kCopiesUniforms;
}

SkinPrograms GpuSurface::request_programs(const SkinCoat& coat, Features coat_features) const {
    constexpr float kGlossyRoughness = 0.3F;  // Where shaders/skin/bare.glsl has faded its catch-lights out.
    using enum TextureSlot;
    const Appearance& own = coat.avatar->originals[index_].appearance;
    const SurfaceTextures& maps = coat.avatar->textures[index_];
    const unsigned toon_maps = maps_among(maps, {kRim, kMatcap, kShadingShift, kShadingGrade, kReceivedShadow});
    const unsigned surface_maps = maps_among(maps, {kNormal, kMetallicRoughness, kOcclusion});
    // An expression may give any toon surface a rim.
    const bool has_rim = own.shade || own.rim.colour != glm::vec3(0) || own.rim.matcap_texture;
    // All bare surfaces count as glossy, so that they share programs.
    const bool is_glossy =
        (coat_features & kHasFur) == 0 || own.roughness < kGlossyRoughness || own.metallic_roughness_texture;
    const Features colour = colour_features(*coat.avatar);
    const Features tinted = colour | features_if(coat.groom->tinted, kHasVertexTint);
    const Features shadow =
        (coat_features & kHasMask) |
        features_if((colour & kHasAlpha) != 0, colour & (kHasAlpha | kHasBaseTexture | kHasAnimationMask));

    ShaderLibrary& shaders = context_.shaders;
    SkinPrograms programs{
        .skin = shaders.request(
            {"skin/skin.vert", "skin/skin.frag",
             tinted | (coat_features & ~kIsCovered) | kCopiesUniforms | features_if(is_glossy, kIsGlossy),
             skin_defines(toon_maps | surface_maps, has_rim, /*is_outline=*/false)}),
        .shadow = shaders.request({"skin/shadow_caster.vert", "skin/shadow_caster.frag", shadow})};
    if ((coat_features & kIsCovered) != 0) {
        programs.covered =
            shaders.request({"skin/skin.vert", "skin/covered.frag",
                             tinted | quick_features(*coat.avatar) | coat_features, skin_defines(0, false, false)});
        if (own.double_sided || own.culls_front) {  // That side is bare, and nearly always hidden.
            programs.covered_back =
                shaders.request({"skin/skin.vert", "skin/skin.frag", tinted | quick_features(*coat.avatar) | kIsGlossy,
                                 skin_defines(0, false, false)});
        }
    }
    if (coat.glows) {
        constexpr Features kOnlyForShading = kHasShadeTexture | kShadeIsBase | kHasTextureAlpha | kIsToon | kIsUnlit;
        programs.emission = shaders.request(
            {"skin/emission.vert", "skin/emission.frag", (colour & ~kOnlyForShading) | (coat_features & kHasMask)});
    }
    if (own.outline.width > 0) {
        programs.outline = shaders.request(
            {"skin/skin.vert", "skin/skin.frag", tinted | kCopiesUniforms | (coat_features & (kHasMask | kHasFineMask)),
             skin_defines(toon_maps | maps_among(maps, {kOutlineWidth}), has_rim, /*is_outline=*/true)});
    }
    return programs;
}

void GpuSurface::wear(const SkinCoat& coat, SkinPrograms bare) {
    coat_ = coat;
    bare_ = bare;
    coat.geometry->regroom(coat.groom);
    context_.joined->set_geometry(index_, coat.geometry);
}

void GpuSurface::begin_frame(const SurfaceLook& look) {
    look_ = &look;
    undercoat_.reset();
    if (std::exchange(attached_layout_, context_.joined->layout()) != attached_layout_) {
        context_.joined->attach(index_, vertex_array_);
    }
}

std::optional<CoatSpring> GpuSurface::spring() const {
    const bool moves = undercoat_ && undercoat_->layers > 0 && coat_.shell.inertia > 0;
    return moves ? std::optional(CoatSpring{coat_.shell.stiffness, coat_.shell.damping}) : std::nullopt;
}

void GpuSurface::write_uniforms(const FrameSettings& settings, int first_joint) {
    const AppearanceUniforms appearance = appearance_uniforms(look_->appearance, settings.time.value_or(0));
    appearance_uniforms_.write(&appearance, sizeof appearance);

    const Quality& quality = settings.quality;
    const Undercoat fur = undercoat_.value_or(Undercoat{});
    const SurfacePlace& place = context_.joined->place(index_);
    const PoseData::Start& start = context_.avatar->pose_buffers->starts[index_];
    const Appearance& own = own_appearance();
    const auto number = [](bool is_on) { return is_on ? 1.0F : 0.0F; };
    const SurfaceUniforms uniforms{
        .place = place,
        .first_influence = start.influence,
        .first_delta = start.delta,
        .first_joint = first_joint,
        .first_shell_index = place.first_index + static_cast<int>(3 * fur.first_shell_triangle),
        .first_fin = fur.first_fin,
        .first_triangle_key = fur.first_triangle_key,
        .first_fin_key = fur.first_fin_key,
        .layers = static_cast<float>(std::max(fur.layers, 1)),
        .coarseness = 1 / std::sqrt(std::clamp(quality.layers, 0.1F, 1.0F)),
        .fins_on = number(fur.fins_on),
        .fin_spacing = fur.fin_spacing,
        .has_pattern = number(fur.has_pattern),
        .is_coarse = number(fur.is_coarse),
        .mask_reach = fur.mask_reach,
        .bare_dye = number(!coat_.groom->painted || !coat_.groom->painted->keeps_bare_colour),
        .is_toon = number(own.shade.has_value()),
        .is_unlit = number(own.unlit && !own.shade),
        .shade_shift = appearance.shade_shift,
        .shade_softness = appearance.shade_softness,
        .received_shadow = appearance.received_shadow,
        .gi_equalisation = appearance.gi_equalisation,
    };

    // Eyes and teeth that were painted bare keep their colour when one preset is put on the whole avatar.
    static const ShellParams plain;
    ShellParams& shell = frame_shell_;
    shell = coat_.groom->all_bare && context_.skins.size() > 1 ? plain : coat_.shell;
    // The outline and the dye find the fur by its length, so a coat that has no layers keeps a trace of one.
    constexpr float kTrace = 1e-12F;
    shell.enabled = fur.layers > 0 || (coat_.has_strands && quality.fur);
    shell.length = fur.layers > 0 ? fur.length : shell.enabled || uniforms.bare_dye == 0 ? kTrace : 0;
    shell.mask_uv_set = fur.mask_uv_set;
    shell.direction_multiplier *= 1 - look_->bristle;
    shell.gravity *= 1 - look_->bristle;
    context_.joined->set_uniforms(index_, uniforms, shell_uniforms(shell));
}

void GpuSurface::bind() const {
    context_.joined->bind_uniforms(index_);
    appearance_uniforms_.bind_uniforms(glsl::APPEARANCE_BLOCK);
    bind_if_any(textures().in(TextureSlot::kBase), glsl::BASE_UNIT);
    bind_if_any(textures().in(TextureSlot::kEmissive), glsl::EMISSIVE_UNIT);
    bind_if_any(textures().in(TextureSlot::kShade), glsl::SHADE_UNIT);
    bind_if_any(textures().in(TextureSlot::kUvAnimationMask), glsl::ANIMATION_MASK_UNIT);
    bind_if_any(undercoat_ ? undercoat_->mask : nullptr, glsl::MASK_UNIT);
    geometry().tints.bind_for_reading(glsl::TINTS_UNIT);
    geometry().model_uvs.bind_for_reading(glsl::MODEL_UVS_UNIT);
}

void GpuSurface::draw_triangles(const TriangleRange& range) const {
    constexpr std::size_t kTriangleBytes = 3 * sizeof(GLuint);
    const bool is_whole = range.indices == nullptr;
    vertex_array_.set_indices(is_whole ? geometry().indices : *range.indices);
    vertex_array_.bind();
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * (is_whole ? geometry().triangle_count() : range.count)),
                   GL_UNSIGNED_INT,
                   reinterpret_cast<const void*>(range.first * kTriangleBytes));  // NOLINT(performance-no-int-to-ptr)
}

void GpuSurface::draw_with(const gl::Program& program, GLenum culled, const TriangleRange& range) const {
    if (look_->hidden) {
        return;
    }
    bind();
    (culled == GL_NONE ? glDisable : glEnable)(GL_CULL_FACE);
    glCullFace(culled == GL_FRONT ? GL_FRONT : GL_BACK);
    program.use();
    draw_triangles(range);
    glCullFace(GL_BACK);
}

void GpuSurface::draw_covered_apart() const {
    const TriangleRange& all = undercoat_->skin_triangles;
    const TriangleRange covered{all.indices, all.first, undercoat_->covered_count};
    if (culled_face() != GL_FRONT) {
        draw_with(*programs().covered, GL_BACK, covered);
    }
    if (culled_face() != GL_BACK) {
        draw_with(programs().covered_back != nullptr ? *programs().covered_back : *programs().skin, GL_FRONT, covered);
    }
    draw_with(*programs().skin, culled_face(), {all.indices, all.first + covered.count, all.count - covered.count});
}

const SkinPrograms& GpuSurface::programs() const {
    return undercoat_ && undercoat_->programs.skin != nullptr ? undercoat_->programs : bare_;
}

GLenum GpuSurface::culled_face() const {
    return look_->appearance.double_sided ? GL_NONE : look_->appearance.culls_front ? GL_FRONT : GL_BACK;
}

void GpuSurface::draw_shadow() const {
    draw_with(*programs().shadow, culled_face(), undercoat_ ? undercoat_->skin_triangles : TriangleRange());
}

bool GpuSurface::emits() const {
    const bool is_emissive = look_->appearance.emissive != glm::vec3(0) && !textures().emits_nothing;
    return !look_->hidden && (is_emissive || (has_fur() && coat_.shell.glow > 0));
}

void GpuSurface::draw_emission() const {
    draw_with(*programs().emission, culled_face());
}

bool GpuSurface::shows_outline(SkinPart part) const {
    const bool is_all_furred = undercoat_ && undercoat_->layers > 0 && undercoat_->length > 0 &&
                               undercoat_->mask == nullptr && coat_.groom->bare_share == 0;
    // Only the surface's depth hides the middle of the outline's copy.
    return look_->appearance.outline.width > 0 && !is_all_furred &&
           (part == SkinPart::kSolid || look_->appearance.writes_depth);
}

void GpuSurface::draw_skin(SkinPart part, const TriangleRange& range) const {
    static_assert(glsl::FIRST_MAP_UNIT + kTextureSlots.size() <= glsl::TEXTURE_UNITS);
    for (std::size_t slot = 0; slot < kTextureSlots.size(); ++slot) {
        bind_if_any(textures().in(kTextureSlots[slot]), glsl::FIRST_MAP_UNIT + slot);
    }
    const auto draw = [&](const gl::Program& program, GLenum culled) {
        if (own_appearance().alpha_mode == AlphaMode::kBlend) {
            glProgramUniform1i(program.id(), glsl::SOLID_PARTS_LOCATION, part == SkinPart::kSolid ? 1 : 0);
        }
        draw_with(program, culled, range);
    };
    programs().covered != nullptr ? draw_covered_apart() : draw(*programs().skin, culled_face());
    if (programs().outline != nullptr && shows_outline(part)) {
        draw(*programs().outline, GL_FRONT);
    }
}

}  // namespace floof
