#include <algorithm>
#include <chrono>

#include "gl/commands.h"
#include "render/memory_use.h"
#include "render/props/worn_props.h"
#include "render/strands/strand_coat.h"
#include "render/strands/strand_layers.h"
#include "render/touch/touched_coat.h"

namespace floof {
namespace {

struct StrandColliders {
    std::size_t bytes() const { return bytes_of(balls); }

    std::vector<BoundBall> balls;
    std::vector<BoundBall> ears;
};

StrandColliders fit_avatar_colliders(const AvatarShape& avatar) {
    std::vector<StrandSkin> skins;
    std::ranges::transform(avatar.surfaces, std::back_inserter(skins), skin_of);
    const std::vector<glm::mat4> joints = joint_matrices(avatar.skeleton, avatar.rest_pose);
    return {fit_colliders(skins, joints), fit_ear_colliders(skins, avatar.skeleton, joints)};
}

/// Single hairs with physics. It does nothing while no surface has any.
class StrandFur final : public FurKind {
public:
    explicit StrandFur(const FurContext& context)
        : context_(context), joined_(context.skins.size()), coats_(context.skins.size()) {}

    Swap prepare(std::size_t surface, const CoatOnAvatar& coat) override;
    float simulate(const RenderFrame& frame) override;
    void shape(const RenderFrame& frame) override;
    bool casts_shadows() const override { return true; }
    void draw_shadows(const RenderFrame& frame) override;
    void draw_under_fur(const RenderFrame& frame) override;
    void draw_fur(const RenderFrame& frame) override;
    void draw_emission(const RenderFrame& frame) override;

private:
    struct Programs {
        const gl::Program* guides = nullptr;
        const gl::Program* shape = nullptr;
        const gl::Program* light = nullptr;
        const gl::Program* underlay = nullptr;
    };

    void upload_colliders(const RenderFrame& frame);
    void choose_shown(const FrameSettings& settings);
    void ease_detail(const FrameSettings& settings);

    const FurContext& context_;
    JoinedStrands joined_;
    std::vector<std::unique_ptr<StrandCoat>> coats_;  ///< Null for a surface without strands.
    std::shared_ptr<const StrandColliders> colliders_;
    gl::Buffer collider_block_ = gl::Buffer::writable("colliders", sizeof(ColliderUniforms));
    Programs programs_;
    ScreenPass screen_pass_;
    std::optional<StrandLayers> layers_;

    /// Of the current frame.
    std::vector<StrandCoat*> shown_;
    std::vector<Ball> balls_;
    std::vector<Ball> ears_;
    WorkGroups guides_;
    WorkGroups lod_guides_;
    WorkGroups strands_;
    std::optional<double> time_;
    float detail_ = 1;
    bool among_shells_ = false;
};

FurKind::Swap StrandFur::prepare(std::size_t surface, const CoatOnAvatar& coat) {
    std::unique_ptr<StrandCoat>& worn = coats_[surface];
    if (!has_strands(coat.material)) {
        return [this, surface, &worn] {
            worn.reset();
            joined_.set_member(surface, {});
        };
    }
    const auto colliders = context_.cache.request<const StrandColliders>(
        coat.spaced_on, [shape = coat.spaced_on](const std::stop_token&) { return fit_avatar_colliders(*shape); });
    ShaderLibrary& shaders = context_.shaders;
    const Programs programs{shaders.request({"strands/strand_guides.comp"}),
                            shaders.request({"strands/strand_shape.comp"}),
                            shaders.request({"strands/strand_light.comp"}),
                            shaders.request({"passes/fullscreen.vert", "passes/copy.frag"})};
    context_.sort.request_programs(shaders);
    const StrandCoat::Parts parts = StrandCoat::request(context_, surface, coat, worn.get());
    return [=, this, &worn] {
        colliders_ = colliders;
        programs_ = programs;
        if (!worn) {
            worn = std::make_unique<StrandCoat>(context_.skins[surface], joined_, context_.sort);
        }
        worn->wear(parts);
    };
}

void StrandFur::choose_shown(const FrameSettings& settings) {
    shown_.clear();
    for (const std::unique_ptr<StrandCoat>& coat : coats_) {
        if (coat && coat->shows() && settings.quality.fur) {
            shown_.push_back(coat.get());
        }
    }
    std::ranges::sort(shown_, {}, [](const StrandCoat* coat) { return std::pair(coat->priority(), coat->surface()); });
}

/// The governor moves in steps, and the strands follow it gradually.
void StrandFur::ease_detail(const FrameSettings& settings) {
    constexpr double kSecondsForAll = 1;
    const bool continues = time_ && settings.time && *settings.time >= *time_;
    const auto most = static_cast<float>(continues ? (*settings.time - *time_) / kSecondsForAll : 1);
    detail_ += std::clamp(std::clamp(settings.quality.strands, 0.0F, 1.0F) - detail_, -most, most);
    time_ = settings.time;
}

void StrandFur::upload_colliders(const RenderFrame& frame) {
    ColliderUniforms uniforms{.collider_count = static_cast<int>(balls_.size())};
    std::ranges::copy(balls_, uniforms.colliders.begin());
    const auto add_obstacle = [&](const Ball& ball) {
        if (uniforms.obstacle_count < glsl::MOST_OBSTACLES) {
            uniforms.obstacles[uniforms.obstacle_count++] = ball;
        }
    };
    pose_colliders(colliders_->ears, frame.joints, ears_);
    for (const Ball& ear : ears_) {
        add_obstacle({ear.centre, -ear.radius});
    }
    for (std::size_t at = 0; frame.touch != nullptr && at < frame.touch->touches.size(); ++at) {
        const Touch& touch = frame.touch->touches[at];
        add_obstacle({touch.centre, touch.is_own_limb ? -touch.radius : touch.radius});
    }
    collider_block_.write(&uniforms, sizeof uniforms);
}

float StrandFur::simulate(const RenderFrame& frame) {
    const FrameSettings& settings = frame.settings;
    joined_.update();
    choose_shown(settings);
    ease_detail(settings);
    if (layers_ && layers_->size() != frame.target.size()) {
        layers_.reset();
    }
    if (shown_.empty()) {
        return 0;
    }

    const auto start = std::chrono::steady_clock::now();
    pose_colliders(colliders_->balls, frame.joints, balls_);
    const float view_height = 2 * std::tan(glm::radians(settings.camera.fov_degrees) / 2) *
                              glm::distance(settings.camera.eye, context_.avatar->shape->extent.centre);
    // The governor's resolution is left out: it changes in steps, and the strands would pop.
    StrandFrame shared{frame.joints, balls_, settings.time, detail_,
                       static_cast<float>(settings.height) / std::max(view_height, 1e-20F)};
    shared.straightens = settings.method == RenderMethod::kFast;
    upload_colliders(frame);
    for (const GpuSurface& skin : context_.skins) {
        shared.longest_shells = std::max(shared.longest_shells, skin.undercoat_length());
    }
    among_shells_ = shared.longest_shells > 0;
    float longest = 0;
    for (WorkGroups* groups : {&guides_, &lod_guides_, &strands_}) {
        groups->clear();
    }
    for (StrandCoat* coat : shown_) {
        coat->simulate(shared);
        longest = std::max(longest, coat->height());
        guides_.add(coat->surface(), coat->growth().guides.size());
        lod_guides_.add(coat->surface(), coat->has_lod_guides() ? coat->growth().guides.size() : 0);
        strands_.add(coat->surface(), coat->drawn());
    }
    joined_.upload_uniforms();
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    frame.timer.add_cpu_time({"strand physics", taken.count()});
    return longest;
}

void StrandFur::shape(const RenderFrame& frame) {
    if (shown_.empty()) {
        return;
    }
    context_.joined->bind_for_compute();
    joined_.bind();
    collider_block_.bind_uniforms(glsl::KIND_BLOCK);
    joined_.curves.bind_for_writing(glsl::CURVES_IMAGE);
    context_.touched->marks().bind_for_reading(glsl::TOUCH_MARKS_UNIT);
    glProgramUniform1i(programs_.guides->id(), glsl::IS_TOUCHED_LOCATION, context_.touched->is_pressed() ? 1 : 0);
    for (WorkGroups* groups : {&guides_, &lod_guides_}) {
        if (!groups->empty()) {
            glProgramUniform1i(programs_.guides->id(), glsl::LOD_GUIDES_LOCATION, groups == &lod_guides_ ? 1 : 0);
            groups->run(*programs_.guides);
            gl::barrier();
        }
    }
    joined_.points.bind_for_writing(glsl::POINTS_IMAGE);
    context_.props->bind_clearance(*programs_.shape);
    strands_.run(*programs_.shape);
    gl::barrier();

    glDisable(GL_BLEND);
    for (const StrandCoat* coat : shown_) {
        coat->draw_roots(screen_pass_);
    }
    frame.timer.end_pass("strand shape");
}

void StrandFur::draw_shadows(const RenderFrame& /*frame*/) {
    glDisable(GL_CULL_FACE);
    joined_.bind();
    std::ranges::for_each(shown_, &StrandCoat::draw_shadow);
}

/// Lighting drops the segments that the skin hides, so it waits for the skin's depth.
void StrandFur::draw_under_fur(const RenderFrame& frame) {
    if (shown_.empty()) {
        return;
    }
    frame.target.skin_depth().bind(glsl::SKIN_DEPTH_UNIT);
    context_.joined->bind_for_compute();
    joined_.bind();
    joined_.bind_roots();
    joined_.looks.bind_for_writing(glsl::LOOKS_IMAGE);
    context_.sort.bind_keys_for_writing();
    strands_.run(*programs_.light);
    glBindTextureUnit(glsl::SKIN_DEPTH_UNIT, 0);
    if (among_shells_) {
        if (!layers_) {
            layers_.emplace(frame.target);
        }
        layers_->set_skin_aside(frame.target);
    }
    frame.timer.end_pass("strand light");
}

void StrandFur::draw_fur(const RenderFrame& frame) {
    if (shown_.empty()) {
        return;
    }
    glDisable(GL_CULL_FACE);
    joined_.bind();
    if (among_shells_) {
        layers_->begin_strands();
    }
    for (const StrandCoat* coat : shown_) {
        coat->draw(among_shells_);
    }
    if (among_shells_) {
        layers_->join(frame.target, *programs_.underlay);
    }
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (frame.settings.guides) {
        std::ranges::for_each(shown_, &StrandCoat::draw_guides);
    }
    frame.timer.end_pass("strands");
}

void StrandFur::draw_emission(const RenderFrame& /*frame*/) {
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    context_.joined->bind_buffers();
    joined_.bind();
    std::ranges::for_each(shown_, &StrandCoat::draw_emission);
}

}  // namespace

std::unique_ptr<FurKind> make_strand_fur(FurContext& context) {
    return context.skins.empty() ? nullptr : std::make_unique<StrandFur>(context);
}

}  // namespace floof
