#include "fur/strands/motion.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "core/transform.h"
#include "fur/strands/settings.h"

namespace floof {
namespace {

constexpr float kLongestStep = 1.0F / 120;
constexpr float kMostSimulated = 0.1F;  // Seconds of one frame. A slow frame must not make the next one slower.
constexpr double kLongestRopeGap = 1;
constexpr float kFastestFelt = 3;  // Avatar heights a second. The rest of a faster move is a jump in tracking.

void blend(const RopeGoal& from, const RopeGoal& to, float progress, RopeGoal& between) {
    between.points.resize(to.points.size());
    for (std::size_t node = 0; node < to.points.size(); ++node) {
        between.points[node] = glm::mix(from.points[node], to.points[node], progress);
    }
    between.place = to.place;
    between.place.root = between.points[0];
    between.place.normal = normalize_or(glm::mix(from.place.normal, to.place.normal, progress), to.place.normal);
}

/// The same gusts as those of the shells, in shaders/skin/pose.comp, so that both lean together.
glm::vec3 wind_at(const glm::vec3& position, double time, const StrandParams& params) {
    const float heading = glm::radians(params.wind_direction);
    const glm::vec3 toward(std::sin(heading), 0, std::cos(heading));
    const glm::vec3 across(toward.z, 0, -toward.x);
    const glm::dvec3 place(glm::dot(position, toward), position.y, glm::dot(position, across));
    const glm::vec3 waves =
        glm::sin(glm::dvec3(1.3, 5.9, 9.7) * time - place * glm::dmat3(5, 2, 1, 31, -14, 9, 53, 37, -23));
    const glm::vec3 ripple = toward * (1 + 0.45F * waves.y) + (across * 0.2F + glm::vec3(0, 0.3F, 0)) * waves.z;
    return params.wind * (0.55F + 0.3F * waves.x) * ripple;
}

}  // namespace

void StrandMotion::keep_ropes(std::size_t count) {
    ropes_.erase(ropes_.begin() + static_cast<std::ptrdiff_t>(std::min(ropes_.size(), count)), ropes_.end());
}

void StrandMotion::advance(const StrandSkin& skin, const StrandGrowth& growth, const StrandParams& params,
                           const MotionFrame& frame) {
    const bool moves = frame.time && params.motion == "physics";
    const std::size_t count = moves ? DetailCut(growth.ropes.size(), detail_share(frame.guide_lod)).used : 0;
    const bool continues = moves && time_ && *frame.time >= *time_ && *frame.time - *time_ <= kLongestRopeGap &&
                           segments_ == frame.styling.segments;
    keep_ropes(continues ? count : 0);

    std::vector<RopeGoal>& goals = next_goals_;
    goals.resize(count);
    for (std::size_t rope = 0; rope < count; ++rope) {
        RopeGoal& goal = goals[rope];
        goal.place = place_guide(skin, growth.guides[growth.ropes[rope].guide], frame.joints, frame.styling);
        goal.points.resize(frame.styling.segments + 1);
        groom_guide(goal.place, frame.styling, frame.colliders, goal.points);
    }
    if (!ropes_.empty()) {
        simulate(goals, params, frame);
    }
    while (ropes_.size() < count) {
        ropes_.emplace_back(goals[ropes_.size()].points, frame.styling.avatar_height);
    }
    goals_.swap(goals);
    colliders_.assign(frame.colliders.begin(), frame.colliders.end());
    time_ = frame.time;
    segments_ = frame.styling.segments;
    measure_swings(growth, frame);
}

void StrandMotion::simulate(std::span<const RopeGoal> goals, const StrandParams& params, const MotionFrame& frame) {
    const Styling& styling = frame.styling;
    const auto elapsed = static_cast<float>(*frame.time - *time_);
    const float simulated = elapsed > 1e-4F ? std::min(elapsed, kMostSimulated) : 0;
    float furthest = 0;
    for (std::size_t rope = 0; rope < ropes_.size(); ++rope) {
        furthest = std::max(furthest, glm::distance(goals_[rope].points[0], goals[rope].points[0]));
    }
    // The ropes feel only the end of a stalled frame or of a jump, and are carried through the rest.
    const float felt = simulated == 0 ? 0
                                      : std::min(simulated / elapsed, kFastestFelt * styling.avatar_height * simulated /
                                                                          std::max(furthest, 1e-20F));
    const int steps = static_cast<int>(std::ceil(simulated / kLongestStep - 1e-3F));
    const auto progress = [&](int step) {
        return step == steps ? 1 : 1 - felt + felt * static_cast<float>(step) / static_cast<float>(steps);
    };
    step_balls_.clear();
    for (int step = 0; step <= steps; ++step) {
        for (std::size_t at = 0; at < frame.colliders.size(); ++at) {
            Ball& ball = step_balls_.emplace_back(frame.colliders[at]);
            if (step < steps && colliders_.size() == frame.colliders.size()) {
                ball.centre = glm::mix(colliders_[at].centre, ball.centre, progress(step));
            }
        }
    }
    const auto balls = [&](int step) {
        return std::span<const Ball>(step_balls_).subspan(step * frame.colliders.size(), frame.colliders.size());
    };

    RopeGoal& from = step_from_;
    RopeGoal& to = step_to_;
    for (std::size_t rope = 0; rope < ropes_.size(); ++rope) {
        const RopeForces forces{params.stiffness, params.damping,
                                wind_at(goals[rope].place.root / styling.avatar_height, *frame.time, params)};
        blend(goals_[rope], goals[rope], progress(0), to);
        if (felt < 1) {
            ropes_[rope].carry(goals_[rope], to, styling, balls(0));
        }
        for (int step = 1; step <= steps; ++step) {
            std::swap(from, to);
            blend(goals_[rope], goals[rope], progress(step), to);
            ropes_[rope].step(from, to, simulated / static_cast<float>(steps), forces, styling, balls(step));
        }
        // A pose that was not finite must not spoil the frames after it.
        if (!std::isfinite(glm::length(ropes_[rope].point(styling.segments)))) {
            ropes_[rope] = Rope(goals[rope].points, styling.avatar_height);
        }
    }
}

void StrandMotion::measure_swings(const StrandGrowth& growth, const MotionFrame& frame) {
    const DetailCut cut(growth.ropes.size(), detail_share(frame.guide_lod));
    // A rope crumples when it is pushed along its length, and a lock of hair does not. So turns are evened out along
    // it.
    const float smoothing = std::min(2.2F / static_cast<float>(segments_), 0.6F);
    swings_.assign(growth.ropes.size() * segments_, glm::vec4(0));
    for (std::size_t rope = 0; rope < growth.ropes.size() && !ropes_.empty(); ++rope) {
        const RopeBlend& follows = growth.ropes[rope].follows;
        glm::vec3 own(0);
        for (int segment = 0; segment < segments_; ++segment) {
            glm::vec4 swing(0);
            for (int at = 0; at < 3; ++at) {
                swing += follows.weights[at] * swings_[follows.ropes[at] * segments_ + segment];
            }
            if (rope < ropes_.size()) {
                const std::vector<glm::vec3>& groomed = goals_[rope].points;
                const glm::vec3 turn = normalize_or(ropes_[rope].point(segment + 1) - ropes_[rope].point(segment), {}) -
                                       normalize_or(groomed[segment + 1] - groomed[segment], {});
                own = glm::mix(own, turn / std::sqrt(1 + glm::dot(turn, turn)), smoothing);
                swing = glm::mix(swing, glm::vec4(own, 0), cut.presence(rope));
            }
            swings_[rope * segments_ + segment] = swing;
        }
    }
}

}  // namespace floof
