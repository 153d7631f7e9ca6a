#include "render/gpu_surface.h"

#include <algorithm>
#include <glm/mat3x4.hpp>
#include <glm/matrix.hpp>

namespace floof {
namespace {

/// Laid out as the Surface block of shaders/common/surface.glsl.
struct SurfaceUniforms {
    glm::vec4 base_colour;
    std::array<glm::vec4, 2> base_uv_rows;
    std::array<glm::vec4, 2> emissive_uv_rows;
    glm::vec4 uv_offsets;
    glm::vec4 shade_colour;
    glm::vec4 shade_edge;
    glm::vec3 emissive;
    float alpha_cutoff;
    float roughness;
    float metallic;
    float unlit;
    float layers;
    float coarseness;
    float fins_on;
    float fin_spacing;
    std::uint32_t vertex_count;
    std::uint32_t triangle_count;
    std::uint32_t fin_count;
    glm::vec2 mask_reach;  ///< With padding.
};

constexpr Features kShortCuts = kIsVertexLit | kIsWellCovered;  // Which the reference method does not take.
constexpr Features kHasAlpha = kIsAlphaMasked | kIsAlphaBlended;

struct GpuJoint {
    glm::mat3x4 rows;
    glm::mat3x4 lag_rows;
};

std::array<glm::vec4, 2> uv_rows(const TextureUse& use) {
    const auto row = [&](int axis) {
        const glm::vec2 factors(use.uv_transform[0][axis], use.uv_transform[1][axis]);
        return use.uv_set == 0 ? glm::vec4(factors, 0, 0) : glm::vec4(0, 0, factors);
    };
    return {row(0), row(1)};
}

Features when(bool condition, Feature feature) {
    return condition ? feature : 0U;
}

/// Whether the mesh is fine enough, for the sharpest light that the preset has, to be lit at its vertices.
bool vertices_resolve_light(const CoatMesh& mesh, const ShellParams& shell, float avatar_radius) {
    constexpr float kLongestEdge =
        0.04F;  // Of the avatar's radius, which the shadow map spans: longer ones would blur it.
    const float widest_turn = glm::mix(0.45F, 0.1F, std::max(shell.gloss * shell.gloss, shell.toon));
    return mesh.typical_edge < kLongestEdge * avatar_radius && mesh.typical_crease < widest_turn;
}

void set_culling(bool on) {
    (on ? glEnable : glDisable)(GL_CULL_FACE);
}

}  // namespace

GpuSurface::GpuSurface(const Avatar& avatar, const Surface& surface, std::span<const Vertex> rest,
                       SharedResources& shared)
    : shared_(shared),
      appearance_(surface.appearance),
      source_(avatar, surface, rest),
      surface_uniforms_(gl::Buffer::writable("surface", sizeof(SurfaceUniforms))),
      shell_uniforms_(gl::Buffer::writable("shell", shell_parameters().size() * sizeof(glm::vec4))),
      joints_(gl::Buffer::writable("joints", avatar.skeleton.joints.size() * sizeof(GpuJoint)), GL_RGBA32F) {
    if (appearance_.base_texture) {
        base_texture_ = shared.textures.colour(avatar, *appearance_.base_texture);
        base_for_shells_ = gl::Sampler("base colour for shells", *base_texture_, GL_LINEAR_MIPMAP_NEAREST);
    }
    if (appearance_.emissive_texture) {
        emissive_texture_ = shared.textures.colour(avatar, *appearance_.emissive_texture);
    }
    if (appearance_.shade && appearance_.shade->texture) {
        shade_texture_ = shared.textures.colour(avatar, *appearance_.shade->texture);
    }
}

void GpuSurface::set_groom(std::shared_ptr<const SurfaceGroom> groom) {
    groom_ = std::move(groom);
    if (geometry_) {
        if (!geometry_->regroom(source_, groom_.get())) {
            geometry_.reset();
        }
        set_material(Material(material_));
    }
}

void GpuSurface::set_material(const Material& material) {
    material_ = material;
    ShellParams shell = resolved_shell(material, shared_.avatar_height);
    if (!geometry_ || geometry_->shape != CoatShape(shell)) {
        merged_shells_.reset();
        fins_.reset();
        geometry_.emplace(source_, CoatShape(shell), groom_.get());
    }
    const bool furred = shell.enabled && shell.length > 0 && !geometry_->painted_bare;
    const bool patterned = furred && shell.pattern != "none";
    mask_ = furred && material.mask ? shared_.textures.mask(material.mask) : nullptr;
    if (furred && groom_ && groom_->mask) {
        mask_ = painted_mask_.update(source_, *groom_, mask_, shell.mask_uv_set);
        shell.mask_uv_set = groom_->layout->uv_set;
    }
    pattern_ = patterned ? shared_.textures.pattern(HairStyle(shell, shared_.seed)) : nullptr;
    if (furred && !merged_shells_) {
        merged_shells_.emplace(*geometry_);
    }
    if (!patterned || !shell.fins) {
        fins_.reset();
    } else if (!fins_ || shell.density != shell_.density || shell.seed != shell_.seed) {
        fins_.emplace(*geometry_, shell.density, shell.seed + shared_.seed);
    }
    shell_ = std::move(shell);
    features_ = appearance_features(furred) | (furred ? coat_features() : 0U);
}

Features GpuSurface::appearance_features(bool furred) const {
    return when(base_texture_ != nullptr, kHasBaseTexture) | when(emissive_texture_ != nullptr, kHasEmissiveTexture) |
           when(appearance_.alpha_mode == AlphaMode::kMask, kIsAlphaMasked) |
           when(appearance_.alpha_mode == AlphaMode::kBlend, kIsAlphaBlended) |
           when(geometry_->tinted, kHasVertexTint) | when(shade_texture_ != nullptr, kHasShadeTexture) |
           when(!furred || appearance_.roughness < 0.3F, kIsGlossy);  // Bare surfaces share programs.
}

Features GpuSurface::coat_features() const {
    const bool fine_mask = mask_ && mask_->fine;
    const bool vertex_lit =
        pattern_ && !fine_mask && vertices_resolve_light(geometry_->coat, shell_, shared_.avatar_radius);
    const float bare_share = geometry_->bare_share + (mask_ ? mask_->bare_share : 0);
    const bool well_covered = !appearance_.double_sided && bare_share <= (appearance_.unlit ? 0 : 0.05F);
    return kHasFur | when(mask_ != nullptr, kHasMask) | when(fine_mask, kHasFineMask) |
           when(pattern_ != nullptr, kHasPattern) | when(vertex_lit, kIsVertexLit) | when(well_covered, kIsWellCovered);
}

void GpuSurface::write_uniforms(const Quality& quality) const {
    const TextureUse base = appearance_.base_texture.value_or(TextureUse{});
    const TextureUse emissive = appearance_.emissive_texture.value_or(TextureUse{});
    const ToonShade shade = appearance_.shade.value_or(ToonShade{});
    const SurfaceUniforms uniforms{
        .base_colour = appearance_.base_colour,
        .base_uv_rows = uv_rows(base),
        .emissive_uv_rows = uv_rows(emissive),
        .uv_offsets = {base.uv_transform[2], emissive.uv_transform[2]},
        .shade_colour = {shade.colour, appearance_.shade ? 1 : 0},
        .shade_edge = {shade.shift, 1 - shade.toony, 0, 0},
        .emissive = appearance_.emissive,
        .alpha_cutoff = appearance_.alpha_cutoff,
        .roughness = appearance_.roughness,
        .metallic = appearance_.metallic,
        .unlit = appearance_.unlit ? 1.0F : 0.0F,
        .layers = static_cast<float>(std::max(layers_, 1)),
        .coarseness = 1 / std::sqrt(std::clamp(quality.layers, 0.1F, 1.0F)),
        .fins_on = fins_on_ ? 1.0F : 0.0F,
        .fin_spacing = fins_ ? fins_->spacing() : 0,
        .vertex_count = static_cast<std::uint32_t>(geometry_->vertex_count()),
        .triangle_count = static_cast<std::uint32_t>(geometry_->triangle_count()),
        .fin_count = static_cast<std::uint32_t>(fins_ ? fins_->count() : 0),
        .mask_reach = glm::vec2(mask_ ? mask_->reach : 0),
    };
    surface_uniforms_.write(&uniforms, sizeof uniforms);

    // Eyes and teeth that were painted bare keep their colour when one preset is put on the whole avatar.
    ShellParams shell = geometry_->painted_bare && shared_.surface_count > 1 ? ShellParams{} : shell_;
    shell.length = layers_ > 0 ? shell.length * look_.fur_length : 0;
    shell.direction_multiplier *= 1 - look_.bristle;
    shell.gravity *= 1 - look_.bristle;
    shell_uniforms_.write(shell_uniforms(shell));
}

Features GpuSurface::frame_features() const {
    return method_ == RenderMethod::kFast ? features_ : features_ & ~kShortCuts;
}

void GpuSurface::bind() const {
    surface_uniforms_.bind_uniforms(1);
    shell_uniforms_.bind_uniforms(2);
    if (base_texture_) {
        base_texture_->bind(0);
    }
    if (mask_) {
        mask_->texture.bind(1);
    }
    if (pattern_) {
        pattern_->volume.bind(3);
        pattern_->side_view.bind(5);
    }
    if (emissive_texture_) {
        emissive_texture_->bind(4);
    }
    if (shade_texture_) {
        shade_texture_->bind(7);
    }
}

void GpuSurface::pose(std::span<const glm::mat4> joints, const FrameSettings& settings) {
    const float wanted_layers = static_cast<float>(shell_.layers) * settings.quality.layers;
    layers_ = has(kHasFur) && settings.quality.fur && !look_.hidden
                  ? std::clamp(static_cast<int>(std::lround(wanted_layers)), 1, shell_.layers)
                  : 0;
    fins_on_ = layers_ > 0 && fins_ && settings.quality.fins;
    method_ = settings.method;
    write_uniforms(settings.quality);

    const bool moves = layers_ > 0 && shell_.inertia > 0;
    motion_.advance(joints, moves ? settings.time : std::nullopt, shell_.stiffness, shell_.damping);
    std::vector<GpuJoint> gpu_joints;
    gpu_joints.reserve(joints.size());
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        gpu_joints.push_back({glm::transpose(joints[joint]), glm::transpose(motion_.lag()[joint])});
    }
    joints_.write(gpu_joints);

    bind();
    GLuint unit = kFirstCoatUnit;
    for (const gl::TexelBuffer* buffer :
         {&geometry_->bind_vertices, &source_.influences, &source_.morph_deltas, &shared_.morph_weights, &joints_}) {
        buffer->bind_for_reading(unit++);
    }
    geometry_->posed.bind_for_writing(0);
    shared_.shaders.compute("pose.comp").run(geometry_->vertex_count());
}

void GpuSurface::choose_fur() {
    if (layers_ == 0) {
        return;
    }
    bind();
    measure_view(*geometry_, features_, shared_.shaders);
    if (method_ == RenderMethod::kFast) {
        merged_shells_->choose(*geometry_, layers_, shared_.shaders);
    }
    if (fins_on_) {
        fins_->choose(*geometry_, shared_.shaders);
    }
}

void GpuSurface::draw_triangles(const gl::Program& program) const {
    if (look_.hidden) {
        return;
    }
    bind();
    program.use();
    geometry_->vertex_array.bind();
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(geometry_->coat.indices.size()), GL_UNSIGNED_INT, nullptr);
}

void GpuSurface::draw_shadow() const {
    const Features needed = kHasMask | (has(kHasAlpha) ? kHasAlpha | kHasBaseTexture : 0U);
    set_culling(!appearance_.double_sided);
    draw_triangles(shared_.shaders.graphics("shadow_caster.vert", "shadow_caster.frag", features_ & needed));
}

void GpuSurface::light_vertices() const {
    if (fins_on_ || (layers_ > 0 && (frame_features() & kIsVertexLit) != 0)) {
        bind();
        geometry_->bind_coat_buffers();
        geometry_->lights.bind_for_writing(0);
        shared_.shaders.compute("coat_light.comp", features_ & kHasMask).run(geometry_->vertex_count());
    }
}

void GpuSurface::draw_skin(SkinPart part) const {
    set_culling(!appearance_.double_sided);
    // The bare program is asked for even under fur, so that it is ready when the governor turns the fur off.
    const gl::Program& bare = shared_.shaders.graphics("skin.vert", "skin.frag", appearance_features(/*furred=*/false));
    const gl::Program& program =
        layers_ > 0 ? shared_.shaders.graphics("skin.vert", "skin.frag", frame_features()) : bare;
    if (has(kHasAlpha)) {
        glProgramUniform1i(program.id(), 0, part == SkinPart::kSolid ? 1 : 0);
    }
    draw_triangles(program);
}

void GpuSurface::draw_shells(LayerBand band) const {
    if (layers_ == 0) {
        return;
    }
    bind();
    set_culling(true);
    glBindSampler(0, base_for_shells_.id());
    if (method_ == RenderMethod::kFast) {
        merged_shells_->draw(layers_, band, frame_features(), shared_.shaders);
    } else {
        draw_shells_one_by_one(*geometry_, layers_, band, frame_features(), shared_.shaders);
    }
    glBindSampler(0, 0);
}

void GpuSurface::draw_fins() const {
    if (fins_on_) {
        bind();
        set_culling(false);
        fins_->draw(*geometry_, features_, shared_.shaders);
    }
}

}  // namespace floof
