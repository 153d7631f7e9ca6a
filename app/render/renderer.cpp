#include "render/renderer.h"

#include <algorithm>
#include <stdexcept>

#include "avatar/skinning.h"
#include "core/error.h"
#include "core/input_limits.h"
#include "render/frame_uniforms.h"
#include "render/gpu_surface.h"
#include "render/pass_timer.h"
#include "render/scene_target.h"
#include "render/shadow_map.h"
#include "render/sprite/sprite_renderer.h"
#include "render/strands/strand_fur.h"

namespace floof {
namespace {

Extent extent_of(std::span<const Vertex> vertices) {
    Bounds bounds;
    for (const Vertex& vertex : vertices) {
        bounds.add(vertex.position);
    }
    const float diagonal = bounds.empty() ? 0 : glm::length(bounds.size());
    if (diagonal == 0) {
        return {};
    }
    constexpr float kRoomToMove = 1.25F;
    const bool lies_flat = bounds.size().y < 1e-3F * diagonal;
    return {bounds.centre(), kRoomToMove * diagonal / 2, lies_flat ? diagonal : bounds.size().y};
}

/// The state that the passes count on, whatever the program around them has set.
void reset_gl_state() {
    for (const GLenum capability : {GL_BLEND, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_FRAMEBUFFER_SRGB, GL_DITHER}) {
        glDisable(capability);
    }
    glClearColor(0, 0, 0, 0);
    glClearDepth(1);
    glDepthFunc(GL_LEQUAL);
    glFrontFace(GL_CCW);
    glCullFace(GL_BACK);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace

struct Renderer::State {
    SharedResources shared;
    std::vector<GpuSurface> surfaces;
    std::optional<SpriteRenderer> sprite;  ///< A drawing has this in place of surfaces.
    std::optional<StrandFur> strands;
    Skeleton skeleton;
    Extent extent;
    gl::Buffer frame = gl::Buffer::writable("frame", sizeof(FrameUniforms));
    ShadowMap shadow_map;
    std::optional<SceneTarget> target;
    PassTimer timer;

    void write_frame_uniforms(const FrameSettings& settings, glm::ivec2 viewport, float longest_strand) const;
    void prepare_geometry(std::span<const glm::mat4> joints, const FrameSettings& settings);
    void draw_shadows();
    void draw_see_through_skins(bool furred) const;
    void draw_scene();
};

void Renderer::State::write_frame_uniforms(const FrameSettings& settings, glm::ivec2 viewport,
                                           float longest_strand) const {
    Extent furred = extent;
    furred.radius += longest_strand;
    for (const GpuSurface& surface : surfaces) {
        furred.radius = std::max(furred.radius, extent.radius + surface.fur_length());
    }
    const FrameUniforms uniforms = frame_uniforms(settings, viewport, furred);
    frame.write(&uniforms, sizeof uniforms);
    frame.bind_uniforms(0);
}

void Renderer::State::prepare_geometry(std::span<const glm::mat4> joints, const FrameSettings& settings) {
    for (GpuSurface& surface : surfaces) {
        surface.pose(joints, settings);
    }
    timer.end_pass("pose");
    for (GpuSurface& surface : surfaces) {
        surface.choose_fur();
    }
    timer.end_pass("cull");
    strands->shape(timer);
}

void Renderer::State::draw_shadows() {
    shadow_map.begin();
    std::ranges::for_each(surfaces, &GpuSurface::draw_shadow);
    strands->draw_shadows();
    shadow_map.blur(shared.shaders);
}

/// A furred skin goes under the fur. A bare one, such as lashes or glasses, goes over it.
void Renderer::State::draw_see_through_skins(bool furred) const {
    for (const GpuSurface& surface : surfaces) {
        if (surface.blended() && (surface.fur_length() > 0) == furred) {
            surface.draw_skin(SkinPart::kSeeThrough);
        }
    }
}

void Renderer::State::draw_scene() {
    shadow_map.bind_for_shading();
    std::ranges::for_each(surfaces, &GpuSurface::light_vertices);
    timer.end_pass("light");
    for (const GpuSurface& surface : surfaces) {
        surface.draw_skin(SkinPart::kSolid);
    }
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_see_through_skins(/*furred=*/true);
    timer.end_pass("skin");
    strands->light(*target, timer);
    target->begin_shells();
    const bool several_coats =
        std::ranges::count_if(surfaces, [](const GpuSurface& s) { return s.fur_length() > 0; }) > 1;
    for (LayerBand band{.count = several_coats ? 16 : 1}; band.index < band.count; ++band.index) {
        for (const GpuSurface& surface : surfaces) {
            surface.draw_shells(band);
        }
    }
    timer.end_pass("shells");
    target->begin_fins();
    std::ranges::for_each(surfaces, &GpuSurface::draw_fins);
    timer.end_pass("fins");
    strands->draw(*target, timer);
    draw_see_through_skins(/*furred=*/false);
}

Renderer::Renderer(const Avatar& avatar, const Pose& rest, std::span<const Material> materials, std::uint32_t seed,
                   const Grooms& grooms)
    : state_(std::make_unique<State>()) {
    if (materials.size() != avatar.surfaces.size()) {
        throw std::invalid_argument("Renderer needs one material for each surface");
    }
    const std::vector<Vertex> rest_vertices = posed_vertices(avatar, rest);
    state_->skeleton = avatar.skeleton;
    state_->extent = extent_of(rest_vertices);
    state_->shared.morph_weights = {gl::Buffer::writable("morph weights", avatar.mesh.morphs.size() * sizeof(float)),
                                    GL_R32F};
    state_->shared.avatar_height = state_->extent.height;
    state_->shared.avatar_radius = state_->extent.radius;
    state_->shared.seed = seed;
    state_->shared.surface_count = avatar.surfaces.size();
    for (std::size_t surface = 0; surface < materials.size(); ++surface) {
        if (avatar.drawing) {
            state_->sprite.emplace(avatar, seed);
        } else {
            state_->surfaces.emplace_back(avatar, avatar.surfaces[surface], rest_vertices, state_->shared);
        }
        set_groom(surface, groom_of(grooms, surface));
        set_material(surface, materials[surface]);
    }
    state_->strands.emplace(state_->surfaces, state_->shared, joint_matrices(avatar.skeleton, rest));
}

Renderer::~Renderer() = default;

void Renderer::set_material(std::size_t surface, const Material& material) {
    state_->sprite ? state_->sprite->set_material(material) : state_->surfaces.at(surface).set_material(material);
}

void Renderer::set_look(std::size_t surface, const SurfaceLook& look) {
    state_->sprite ? state_->sprite->set_look(look) : state_->surfaces.at(surface).set_look(look);
}

void Renderer::set_groom(std::size_t surface, std::shared_ptr<const SurfaceGroom> groom) {
    state_->sprite ? state_->sprite->set_groom(std::move(groom))
                   : state_->surfaces.at(surface).set_groom(std::move(groom));
}

void Renderer::draw(const Pose& pose, const FrameSettings& settings) {
    const glm::ivec2 size(settings.width, settings.height);
    if (size.x < 1 || size.y < 1 || size.x > limits::kOutputWidth || size.y > limits::kOutputHeight) {
        fail("cannot draw a {}x{} picture; the limit is {}x{}", size.x, size.y, limits::kOutputWidth,
             limits::kOutputHeight);
    }
    State& state = *state_;
    if (!state.target || state.target->size() != size) {
        state.target.emplace(size);
    }
    const glm::ivec2 viewport = glm::ceil(glm::vec2(size) * std::clamp(settings.quality.resolution, 0.25F, 1.0F));

    const std::vector<glm::mat4> joints = joint_matrices(state.skeleton, pose);
    const float longest_strand = state.strands->simulate(joints, settings, state.extent.centre);

    state.timer.begin_frame();
    reset_gl_state();
    state.write_frame_uniforms(settings, viewport, longest_strand);
    state.shared.morph_weights.write(pose.morph_weights);
    state.prepare_geometry(joints, settings);
    if (!state.sprite && settings.quality.shadows && settings.lighting.shadow_strength > 0) {
        state.draw_shadows();
    }
    state.timer.end_pass("shadows");
    state.target->begin_skin(viewport);
    if (state.sprite) {
        state.sprite->draw(pose, settings);
        state.timer.end_pass("sprite");
    } else {
        state.draw_scene();
    }
    state.target->resolve(state.shared.shaders);
    state.timer.end_pass("resolve");
}

unsigned Renderer::picture() const {
    return state_->target ? state_->target->picture() : 0;
}

float Renderer::avatar_height() const {
    return state_->extent.height;
}

std::vector<PassTime> Renderer::pass_times() const {
    std::vector<PassTime> times = state_->timer.times();
    if (const std::optional<double> physics = state_->strands->physics_milliseconds(); physics && !times.empty()) {
        times.push_back({"strand physics", *physics});
    }
    return times;
}

}  // namespace floof
