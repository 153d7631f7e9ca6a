#include "render/strands/strand_fur.h"

#include <algorithm>
#include <chrono>

#include "render/pass_timer.h"
#include "render/strands/strand_coat.h"
#include "render/strands/strand_layers.h"

namespace floof {

struct StrandFur::State {
    std::span<const GpuSurface> surfaces;
    SharedResources& shared;
    std::vector<glm::mat4> rest_joints;
    std::vector<std::unique_ptr<StrandCoat>> coats;  ///< Null for a surface without strands.

    /// Measured when strands first need them.
    std::optional<double> area;
    std::vector<BoundBall> colliders;
    std::optional<StrandLayers> layers;

    /// Of the current frame.
    std::vector<StrandCoat*> shown;
    std::optional<double> time;
    float detail = 1;
    bool among_shells = false;
    double physics_milliseconds = 0;

    void measure_avatar();
    void refresh_coats();
    void ease_detail(const FrameSettings& settings);
};

void StrandFur::State::measure_avatar() {
    std::vector<StrandSkin> skins;
    area = 0;
    for (const GpuSurface& surface : surfaces) {
        skins.push_back(skin_of(surface));
        *area += skins.back().area();
    }
    colliders = fit_colliders(skins, rest_joints);
}

void StrandFur::State::refresh_coats() {
    shown.clear();
    for (std::size_t index = 0; index < surfaces.size(); ++index) {
        std::unique_ptr<StrandCoat>& coat = coats[index];
        if (!has_strands(surfaces[index].material())) {
            coat.reset();
            continue;
        }
        if (!area) {
            measure_avatar();
        }
        if (!coat) {
            coat = std::make_unique<StrandCoat>(surfaces[index], shared);
        }
        coat->refresh(*area);
        if (coat->shows()) {
            shown.push_back(coat.get());
        }
    }
    std::ranges::stable_sort(shown, {}, &StrandCoat::priority);
}

/// The governor moves in steps, and the strands follow it gradually.
void StrandFur::State::ease_detail(const FrameSettings& settings) {
    constexpr double kSecondsForAll = 1;
    const bool continues = time && settings.time && *settings.time >= *time;
    const auto most = static_cast<float>(continues ? (*settings.time - *time) / kSecondsForAll : 1);
    detail += std::clamp(std::clamp(settings.quality.strands, 0.0F, 1.0F) - detail, -most, most);
    time = settings.time;
}

StrandFur::StrandFur(std::span<const GpuSurface> surfaces, SharedResources& shared, std::vector<glm::mat4> rest_joints)
    : state_(std::make_unique<State>(State{surfaces, shared, std::move(rest_joints)})) {
    state_->coats.resize(surfaces.size());
}

StrandFur::~StrandFur() = default;

float StrandFur::simulate(std::span<const glm::mat4> joints, const FrameSettings& settings,
                          const glm::vec3& avatar_centre) {
    State& state = *state_;
    state.refresh_coats();
    state.ease_detail(settings);
    if (state.layers && state.layers->size() != glm::ivec2(settings.width, settings.height)) {
        state.layers.reset();
    }
    if (!settings.quality.fur) {
        state.shown.clear();
    }
    if (state.shown.empty()) {
        return 0;
    }

    const auto start = std::chrono::steady_clock::now();
    const std::vector<Ball> colliders = posed_colliders(state.colliders, joints);
    const float view_height =
        2 * std::tan(glm::radians(settings.camera.fov_degrees) / 2) * glm::distance(settings.camera.eye, avatar_centre);
    // The governor's resolution is left out: it changes in steps, and the strands would pop.
    StrandFrame frame{joints, colliders, settings.time, state.detail,
                      static_cast<float>(settings.height) / std::max(view_height, 1e-20F)};
    for (const GpuSurface& surface : state.surfaces) {
        frame.longest_shells = std::max(frame.longest_shells, surface.fur_length());
    }
    state.among_shells = frame.longest_shells > 0;
    float longest = 0;
    for (StrandCoat* coat : state.shown) {
        coat->simulate(frame);
        longest = std::max(longest, coat->height());
    }
    state.physics_milliseconds =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    return longest;
}

void StrandFur::shape(PassTimer& timer) const {
    if (!state_->shown.empty()) {
        std::ranges::for_each(state_->shown, &StrandCoat::shape);
        timer.end_pass("strand shape");
    }
}

void StrandFur::draw_shadows() const {
    glDisable(GL_CULL_FACE);
    std::ranges::for_each(state_->shown, &StrandCoat::draw_shadow);
}

void StrandFur::light(const SceneTarget& target, PassTimer& timer) {
    State& state = *state_;
    if (state.shown.empty()) {
        return;
    }
    target.skin_depth().bind(26);
    std::ranges::for_each(state.shown, &StrandCoat::light);
    glBindTextureUnit(26, 0);
    if (state.among_shells) {
        if (!state.layers) {
            state.layers.emplace(target);
        }
        state.layers->set_skin_aside(target);
    }
    timer.end_pass("strand light");
}

void StrandFur::draw(const SceneTarget& target, PassTimer& timer) const {
    const State& state = *state_;
    if (state.shown.empty()) {
        return;
    }
    glDisable(GL_CULL_FACE);
    if (state.among_shells) {
        state.layers->begin_strands();
    }
    for (const StrandCoat* coat : state.shown) {
        coat->draw(state.among_shells);
    }
    if (state.among_shells) {
        state.layers->join(target, state.shared.shaders);
    }
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    std::ranges::for_each(state.shown, &StrandCoat::draw_guides);
    timer.end_pass("strands");
}

std::optional<double> StrandFur::physics_milliseconds() const {
    return state_->shown.empty() ? std::nullopt : std::optional(state_->physics_milliseconds);
}

}  // namespace floof
