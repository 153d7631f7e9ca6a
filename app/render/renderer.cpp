#include "render/renderer.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "avatar/posing.h"
#include "avatar/validate.h"
#include "core/error.h"
#include "core/input_limits.h"
#include "gl/api.h"
#include "gl/commands.h"
#include "gl/state_scope.h"
#include "material/validate.h"
#include "render/coat_changes.h"
#include "render/draw_sort.h"
#include "render/given_avatar.h"
#include "render/host/host_passes.h"
#include "render/llvmpipe.h"
#include "render/props/worn_props.h"
#include "render/shadow_map.h"

namespace floof {
namespace {

constexpr std::size_t kMostCachedBytes = std::size_t{256} << 20U;  // About seven hair patterns.

static_assert(glsl::TEXTURE_UNITS <= gl::StateScope::kTextureUnits &&
                  glsl::IMAGE_UNITS <= gl::StateScope::kImageUnits && glsl::KIND_BLOCK < gl::StateScope::kBlockBindings,
              "a host's bindings would not be put back");

}  // namespace

struct Renderer::State {
    explicit State(const CoatChanges::Subject& first, const BakeCache::Constants& baked = {})
        : cache(kMostCachedBytes, baked),
          context{GpuAvatar::request(cache, first.version, nullptr), cache, shaders, sort},
          coats(kinds, context, effects, first, std::bind_front(&State::warm_up, this)),
          given(first.version) {}

    /// Throws Error if the avatar has no such surface.
    const Surface& checked_surface(std::size_t index) const;
    void draw(const Pose& given_pose, const FrameSettings& settings, const HostFrame* host = nullptr);
    void run_passes(const RenderFrame& frame, glm::ivec2 viewport, const HostPasses* host);
    void run_pass(void (FurKind::*pass)(const RenderFrame&), const RenderFrame& frame);
    void draw_effects(const RenderFrame& frame, const FrameUniforms& uniforms, float fur_reach);
    void warm_up(const CoatChanges::Subject& next, const ShaderLibrary::Programs& programs);

    BakeCache cache;
    ShaderLibrary shaders{cache};
    DrawSort sort;
    FurContext context;
    std::vector<std::unique_ptr<FurKind>> kinds = make_fur_kinds(context);
    EffectPasses effects{shaders};
    CoatChanges coats;
    GivenAvatar given;
    gl::Buffer frame_block = gl::Buffer::writable("frame", sizeof(FrameUniforms));
    ShadowMap shadow_map{shaders};
    SamplerReset sampler_reset{shaders};
    std::optional<SceneTarget> target;
    std::optional<HostPasses> host_passes;
    PassTimer timer;
    TouchTrail touch_trail;
    FrameSettings last_settings;

    // Of the current frame. They are kept so that a steady frame allocates nothing.
    Pose pose;
    std::vector<SurfaceLook> looks;
    PoseMatrices matrices;
};

const Surface& Renderer::State::checked_surface(std::size_t index) const {
    const std::vector<Surface>& surfaces = given.surfaces();
    if (index >= surfaces.size()) {
        fail("there is no surface {}; the avatar has {}, which count from 0", index, surfaces.size());
    }
    return surfaces[index];
}

void Renderer::State::draw(const Pose& given_pose, const FrameSettings& settings, const HostFrame* host) {
    const glm::ivec2 size(settings.width, settings.height);
    if (size.x < 1 || size.y < 1 || size.x > limits::kOutputWidth || size.y > limits::kOutputHeight) {
        fail("cannot draw a {}x{} picture; the limit is {}x{}", size.x, size.y, limits::kOutputWidth,
             limits::kOutputHeight);
    }
    pose = given_pose;
    pose = completed_pose(std::move(pose), given.version()->rest);
    const gl::StateScope scope;
    if (!target || target->size() != size) {
        target.emplace(size);
    }
    last_settings = settings;
    coats.want({settings.effects.glow > 0, settings.effects.sticker}, given.has_emissive_look());
    coats.update(settings.live);
    const GpuAvatar& avatar = *context.avatar;
    given.catch_up(coats.worn_version(), avatar);

    const glm::ivec2 viewport = glm::ceil(glm::vec2(size) * std::clamp(settings.quality.resolution, 0.25F, 1.0F));
    pose = given.pose_for(avatar, std::move(pose));
    given.looks_for(avatar, looks);
    matrices.update(avatar.shape->skeleton, pose);
    RenderFrame frame{pose, settings, matrices.joints, looks, *target, timer, /*in_host=*/host != nullptr};
    frame.touch = touch_trail.advance(settings.touches, settings.time);
    frame.pixels_per_unit = pixels_per_unit(settings, avatar.shape->extent);
    Extent furred = avatar.shape->extent;
    sort.clear();
    for (const std::unique_ptr<FurKind>& kind : kinds) {
        furred.radius = std::max(furred.radius, avatar.shape->extent.radius + kind->simulate(frame));
    }
    sort.upload();
    timer.begin_frame(settings.separates_passes);
    FrameUniforms uniforms = frame_uniforms(settings, viewport, furred);
    if (host != nullptr) {
        uniforms.view_projection = host->aligned(uniforms.view_projection);
        (host_passes ? *host_passes : host_passes.emplace(shaders)).begin(*host, uniforms.view_projection);
    }
    frame.view_projection = uniforms.view_projection;
    frame_block.write(&uniforms, sizeof uniforms);
    frame_block.bind_uniforms(glsl::FRAME_BLOCK);
    run_passes(frame, viewport, host != nullptr ? &*host_passes : nullptr);
    draw_effects(frame, uniforms, furred.radius - avatar.shape->extent.radius);
    if (host != nullptr) {
        host_passes->export_colour(*target);
    }
    timer.end_pass("resolve");
}

void Renderer::State::run_pass(void (FurKind::*pass)(const RenderFrame&), const RenderFrame& frame) {
    for (const std::unique_ptr<FurKind>& kind : kinds) {
        sampler_reset.run();
        (*kind.*pass)(frame);
    }
}

void Renderer::State::run_passes(const RenderFrame& frame, glm::ivec2 viewport, const HostPasses* host) {
    const auto run = [&](void (FurKind::*pass)(const RenderFrame&)) { run_pass(pass, frame); };
    glDepthFunc(GL_LEQUAL);
    if (context.joined != nullptr) {
        gl::barrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);  // The last frame may still be reading what this one writes.
    }
    run(&FurKind::pose);
    timer.end_pass("pose");
    run(&FurKind::cull);
    timer.end_pass("cull");
    run(&FurKind::shape);
    if (frame.settings.quality.shadows && frame.settings.lighting.shadow_strength > 0 &&
        std::ranges::any_of(kinds, &FurKind::casts_shadows)) {
        shadow_map.begin();
        run(&FurKind::draw_shadows);
        shadow_map.blur();
    }
    timer.end_pass("shadows");
    target->begin(viewport);
    if (host != nullptr) {
        host->import_depth(*target);
    }
    shadow_map.bind_for_shading();
    run(&FurKind::light);
    run(&FurKind::draw_opaque);
    target->begin_blending();
    run(&FurKind::draw_under_fur);
    sampler_reset.run();
    sort.run();
    timer.end_pass("sort");
    run(&FurKind::draw_fur);
    run(&FurKind::draw_over_fur);
    if (host != nullptr) {
        host->export_depth(*target);
    }
    target->resolve(shaders);
}

void Renderer::State::draw_effects(const RenderFrame& frame, const FrameUniforms& uniforms, float fur_reach) {
    const Effects& wanted = frame.settings.effects;
    const EffectSwitches shown{effects.ready().glow && wanted.glow > 0 && std::ranges::any_of(kinds, &FurKind::emits),
                               effects.ready().sticker && wanted.sticker};
    if (shown.glow || shown.sticker) {
        effects.draw(frame, shown, effect_view(*context.avatar, frame, uniforms, fur_reach),
                     [&] { run_pass(&FurKind::draw_emission, frame); });
    }
}

/// llvmpipe makes a program's machine code at its first draw in each context, which takes about 100 ms a program unless
/// its disk cache has the code. So a job first draws the new coats, small, with a State of its own.
void Renderer::State::warm_up(const CoatChanges::Subject& next, const ShaderLibrary::Programs& programs) {
    if (!cache.has_shared_context() || !is_llvmpipe()) {
        return;
    }
    struct Done {
        explicit Done(const std::function<void()>& work) { work(); }
    };
    FrameSettings settings = last_settings;
    settings.live = false;
    settings.warms_up = true;
    settings.quality = {};
    for (int* side : {&settings.width, &settings.height}) {
        *side = std::has_single_bit(static_cast<unsigned>(*side)) ? 32 : 31;  // The code differs for powers of two.
    }
    std::function<void()> work = [next, baked = cache.constants(), settings] {
        State twin(next, baked);
        twin.draw({}, settings);
    };
    cache.request<Done>(programs, [work](const std::stop_token&) { return work; });
}

Renderer::Renderer(const Avatar& avatar, const Pose& rest, std::span<const Material> materials, std::uint32_t seed,
                   const Grooms& grooms)
    : Renderer(std::shared_ptr<const Avatar>(std::shared_ptr<void>(), &avatar), rest, materials, seed, grooms) {}

Renderer::Renderer(std::shared_ptr<const Avatar> avatar, const Pose& rest, std::span<const Material> materials,
                   std::uint32_t seed, const Grooms& grooms) {
    if (!avatar) {
        fail("there is no avatar to draw");
    }
    if (materials.size() != avatar->surfaces.size()) {
        fail("there are {} materials for {} surfaces; each surface needs one", materials.size(),
             avatar->surfaces.size());
    }
    validate_avatar(*avatar);
    CoatChanges::Coats coats;
    for (const Material& material : materials) {
        const Coat coat{material, groom_of(grooms, coats.size())};
        validate_material(coat.material);
        validate_groom(coat.groom.get(), avatar->surfaces[coats.size()]);
        coats.push_back(std::make_shared<const Coat>(coat));
    }
    const auto version = std::make_shared<const AvatarVersion>(std::move(avatar), rest, seed);
    const gl::StateScope scope;
    state_ = std::make_unique<State>(CoatChanges::Subject{version, std::move(coats)});
}

Renderer::~Renderer() = default;

void Renderer::set_material(std::size_t surface, const Material& material) {
    state_->checked_surface(surface);
    validate_material(material);
    state_->coats.want(surface, {material, state_->coats.wanted(surface).groom});
}

void Renderer::set_look(std::size_t surface, const SurfaceLook& look) {
    const Appearance& own = state_->checked_surface(surface).appearance;
    state_->given.set_look(surface, resolved_look(look, own));
}

void Renderer::set_groom(std::size_t surface, std::shared_ptr<const SurfaceGroom> groom) {
    validate_groom(groom.get(), state_->checked_surface(surface));
    state_->coats.want(surface, {state_->coats.wanted(surface).material, std::move(groom)});
}

void Renderer::set_avatar(std::shared_ptr<const Avatar> avatar, const Pose& rest) {
    state_->given.replace(std::move(avatar), rest);
    state_->coats.want(state_->given.version());
}

void Renderer::respace_fur() {
    state_->coats.want_respacing();
}

std::shared_ptr<const Avatar> Renderer::avatar() const {
    return state_->context.avatar->origin.lock();
}

void Renderer::patch_image(std::size_t image, glm::ivec2 corner, const Image& pixels) {
    const gl::StateScope scope;
    state_->given.patch(image, corner, pixels, *state_->context.avatar);
}

void Renderer::draw(const Pose& pose, const FrameSettings& settings) {
    state_->draw(pose, settings);
}

void Renderer::draw_in_host(const Pose& pose, const FrameSettings& settings, const HostView& view) {
    const HostFrame host(view);
    state_->draw(pose, host.framed(settings), &host);
}

unsigned Renderer::picture() const {
    return state_->target ? state_->target->picture() : 0;
}

float Renderer::avatar_height() const {
    return state_->coats.spaced_on().extent.height;
}

std::vector<PassTime> Renderer::pass_times() const {
    const gl::StateScope scope;  // A bound query buffer would take the results.
    return state_->timer.times();
}

std::optional<double> Renderer::gpu_milliseconds() const {
    const gl::StateScope scope;
    return state_->timer.last_frame_milliseconds();
}

void Renderer::prepare(std::size_t surface, const Material& material) {
    state_->checked_surface(surface);
    validate_material(material);
    state_->coats.prepare(surface, material);
}

bool Renderer::changes_pending() const {
    return state_->coats.pending() || state_->context.props->is_uploading();
}

bool Renderer::wears(std::size_t surface, const Material& material,
                     const std::shared_ptr<const SurfaceGroom>& groom) const {
    state_->checked_surface(surface);
    const Coat& worn = state_->coats.worn(surface);
    return worn.groom == groom && same_coat(worn.material, material);
}

bool Renderer::preparing() const {
    return state_->coats.preparing();
}

std::optional<std::string> Renderer::take_failure() {
    return state_->coats.take_failure();
}

void Renderer::share_context(SharedContext context) {
    if (!context) {
        return;
    }
    state_->cache.share_context([context = std::move(context)] {
        std::shared_ptr<void> current = context();
        if (current && is_llvmpipe()) {
            warm_up_mipmaps();
        }
        return current;
    });
}

}  // namespace floof
