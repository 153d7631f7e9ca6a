#include "fur/strands/rope.h"

#include <BulletSoftBody/btSoftBody.h>

#include <algorithm>
#include <numbers>
#include <optional>

#include "core/transform.h"

namespace floof {
namespace {

constexpr float kAvatarHeightInBullet = 100;

btVector3 to_bullet(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

}  // namespace

/// Ropes do not touch each other, so each is stepped alone and none needs a dynamics world.
struct Rope::Body {
    btSoftBodyWorldInfo world;
    std::optional<btSoftBody> soft;
};

Rope::Rope(std::span<const glm::vec3> points, float avatar_height)
    : body_(std::make_unique<Body>()), scale_(kAvatarHeightInBullet / avatar_height) {
    std::vector<btVector3> nodes;
    for (const glm::vec3& point : points) {
        nodes.push_back(to_bullet(point * scale_));
    }
    std::vector<btScalar> masses(points.size(), 1);
    masses[0] = 0;
    body_->world.m_gravity.setZero();
    btSoftBody& soft = body_->soft.emplace(&body_->world, static_cast<int>(nodes.size()), nodes.data(), masses.data());
    for (int node = 1; node < soft.m_nodes.size(); ++node) {
        soft.appendLink(node - 1, node);
    }
    soft.m_cfg.piterations = 4;
    soft.m_cfg.collisions = 0;
    soft.getCollisionShape()->setMargin(kAvatarHeightInBullet);  // So that its unused tree of nodes is seldom refitted.
    soft.updateConstants();
    soft.m_bUpdateRtCst = false;
}

Rope::~Rope() = default;
Rope::Rope(Rope&&) noexcept = default;
Rope& Rope::operator=(Rope&&) noexcept = default;

glm::vec3 Rope::point(int node) const {
    const btVector3& place = body_->soft->m_nodes[node].m_x;
    return glm::vec3(place.x(), place.y(), place.z()) / scale_;
}

void Rope::carry(const RopeGoal& from, const RopeGoal& to, const Styling& styling, std::span<const Ball> balls) {
    for (int node = 0; node <= styling.segments; ++node) {
        body_->soft->m_nodes[node].m_x += to_bullet((to.points[node] - from.points[node]) * scale_);
    }
    straighten_out(to, styling, balls);
}

void Rope::step(const RopeGoal& from, const RopeGoal& to, float seconds, const RopeForces& forces,
                const Styling& styling, std::span<const Ball> balls) {
    btSoftBody& soft = *body_->soft;
    const auto segments = static_cast<float>(styling.segments);
    const float tip_rate =
        2 * std::numbers::pi_v<float> * forces.stiffness * std::sqrt(styling.height / to.place.length);
    soft.m_nodes[0].m_v = (to_bullet(to.points[0] * scale_) - soft.m_nodes[0].m_x) / seconds;
    for (int index = 1; index <= styling.segments; ++index) {
        btSoftBody::Node& node = soft.m_nodes[index];
        const float along = static_cast<float>(index) / segments;
        const float rate = tip_rate * (1 + 2 * (1 - along) * (1 - along));
        const glm::vec3 blown = forces.wind * (to.place.length * along * along);
        const btVector3 astray = to_bullet((from.points[index] + blown) * scale_) - node.m_x;
        const btVector3 goal_velocity = to_bullet((to.points[index] - from.points[index]) * scale_) / seconds;
        // The spring is implicit, so no stiffness makes it blow up.
        const float pull = rate * rate * seconds;
        const btVector3 slip =
            (node.m_v - goal_velocity + astray * pull) / (1 + seconds * (2 * forces.damping * rate + pull));
        node.m_v = goal_velocity + slip;

        btSoftBody::Link& link = soft.m_links[index - 1];
        link.m_rl = to.place.length * scale_ / segments;
        link.m_c1 = link.m_rl * link.m_rl;
    }
    soft.predictMotion(seconds);
    soft.solveConstraints();
    straighten_out(to, styling, balls);

    // A node that was pushed out of a ball keeps only so much of that push as speed.
    const float fastest = 20 * to.place.length * scale_;
    for (int index = 1; index <= styling.segments; ++index) {
        btSoftBody::Node& node = soft.m_nodes[index];
        const btVector3 goal_velocity = to_bullet((to.points[index] - from.points[index]) * scale_) / seconds;
        const btVector3 slip = (node.m_x - node.m_q) / seconds - goal_velocity;
        node.m_v = goal_velocity + slip * std::min(1.0F, fastest / std::max(slip.length(), 1e-20F));
    }
}

/// Bullet's links give a little, and its contacts let fast nodes through. Laying the rope out again from its root,
/// along the directions that Bullet found, does neither.
void Rope::straighten_out(const RopeGoal& goal, const Styling& styling, std::span<const Ball> balls) {
    glm::vec3 at = goal.points[0];
    body_->soft->m_nodes[0].m_x = to_bullet(at * scale_);
    for (int segment = 0; segment < styling.segments; ++segment) {
        const glm::vec3 direction = normalize_or(point(segment + 1) - at, goal.place.normal);
        at += kept_outside(direction, at, segment, goal.place, styling, balls) *
              (goal.place.length / static_cast<float>(styling.segments));
        body_->soft->m_nodes[segment + 1].m_x = to_bullet(at * scale_);
    }
}

}  // namespace floof
