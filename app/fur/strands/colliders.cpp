#include "fur/strands/colliders.h"

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <map>

#include "core/transform.h"

#include "avatar/ears.h"

namespace floof {
namespace {

constexpr int kGridSide = 56;
constexpr float kNowhere = 1e9F;

/// The avatar as seen from six sides, in a grid whose cells are one unit wide, with their middles on whole numbers.
class Hull {
public:
    Hull() {
        for (std::vector<glm::vec2>& view : spans_) {
            view.assign(static_cast<std::size_t>(kGridSide) * kGridSide, {kNowhere, -kNowhere});
        }
    }

    void add(const std::array<glm::vec3, 3>& corners) {
        for (int axis = 0; axis < 3; ++axis) {
            const auto flat = [&](int at) {
                return glm::vec2(corners[at][(axis + 1) % 3], corners[at][(axis + 2) % 3]);
            };
            const glm::mat2 edges(flat(1) - flat(0), flat(2) - flat(0));
            if (!(std::abs(glm::determinant(edges)) > 1e-9F)) {
                continue;
            }
            const glm::mat2 to_weights = glm::inverse(edges);
            const glm::ivec2 low = glm::ceil(glm::min(flat(0), glm::min(flat(1), flat(2))));
            const glm::ivec2 high = glm::floor(glm::max(flat(0), glm::max(flat(1), flat(2))));
            for (int v = low.y; v <= high.y; ++v) {
                for (int u = low.x; u <= high.x; ++u) {
                    const glm::vec2 later = to_weights * (glm::vec2(u, v) - flat(0));
                    const glm::vec3 weights(1 - later.x - later.y, later);
                    if (std::min({weights.x, weights.y, weights.z}) > -1e-4F) {
                        const float depth = glm::dot(weights, {corners[0][axis], corners[1][axis], corners[2][axis]});
                        glm::vec2& span = spans_[axis][v * kGridSide + u];
                        span = {std::min(span.x, depth), std::max(span.y, depth)};
                    }
                }
            }
        }
    }

    /// In how many of the six directions the avatar reaches more than `margin` beyond the cell.
    int closed_sides(const glm::ivec3& cell, float margin) const {
        int closed = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const glm::vec2 span = spans_[axis][cell[(axis + 2) % 3] * kGridSide + cell[(axis + 1) % 3]];
            const auto depth = static_cast<float>(cell[axis]);
            closed += (span.x < depth - margin ? 1 : 0) + (span.y > depth + margin ? 1 : 0);
        }
        return closed;
    }

    /// Where rays meet the avatar, but for what they meet inside it, through an opening.
    std::vector<glm::vec3> outside() const {
        std::vector<glm::vec3> points;
        for (int axis = 0; axis < 3; ++axis) {
            for (int ray = 0; ray < kGridSide * kGridSide; ++ray) {
                const glm::ivec2 across(ray % kGridSide, ray / kGridSide);
                for (const float depth : {spans_[axis][ray].x, spans_[axis][ray].y}) {
                    glm::vec3 point(depth);
                    point[(axis + 1) % 3] = static_cast<float>(across.x);
                    point[(axis + 2) % 3] = static_cast<float>(across.y);
                    if (std::abs(depth) < kNowhere && closed_sides(glm::round(point), 1.5F) < 4) {
                        points.push_back(point);
                    }
                }
            }
        }
        return points;
    }

private:
    std::array<std::vector<glm::vec2>, 3> spans_;  ///< The first and last depth at which each ray meets the avatar.
};

glm::ivec3 cell_at(int index) {
    return {index % kGridSide, index / kGridSide % kGridSide, index / (kGridSide * kGridSide)};
}

/// The squared distance from each cell to the nearest one outside, found one axis at a time.
std::vector<int> squared_depths(const Hull& hull) {
    std::vector<int> depths(static_cast<std::size_t>(kGridSide) * kGridSide * kGridSide);
    for (int at = 0; at < std::ssize(depths); ++at) {
        // One open side is allowed, as a head often has no bottom.
        depths[at] = hull.closed_sides(cell_at(at), 0) >= 5 ? kGridSide * kGridSide : 0;
    }
    for (int axis = 0, stride = 1; axis < 3; ++axis, stride *= kGridSide) {
        const std::vector<int> before = depths;
        for (int at = 0; at < std::ssize(depths); ++at) {
            const int place = cell_at(at)[axis];
            for (int step = 1; step * step < depths[at]; ++step) {
                const int below = place - step < 0 ? 0 : before[at - step * stride];
                const int above = place + step >= kGridSide ? 0 : before[at + step * stride];
                depths[at] = std::min(depths[at], std::min(below, above) + step * step);
            }
        }
    }
    return depths;
}

/// In the grid's units, largest first.
std::vector<Ball> fill_with_balls(const Hull& hull) {
    const std::vector<int> depths = squared_depths(hull);
    std::vector<int> cells;
    for (int at = 0; at < std::ssize(depths); ++at) {
        if (depths[at] >= 3) {
            cells.push_back(at);
        }
    }
    std::ranges::stable_sort(cells, std::greater(), [&](int at) { return depths[at]; });
    const std::vector<glm::vec3> outside = hull.outside();
    std::vector<Ball> balls;
    for (auto at = cells.begin(); at != cells.end() && balls.size() < kMostColliders; ++at) {
        const glm::vec3 centre = cell_at(*at);
        const float depth = std::sqrt(static_cast<float>(depths[*at]));
        const auto adds_little_to = [&](const Ball& ball) {
            return glm::distance(centre, ball.centre) + depth < ball.radius + 1.5F + 0.3F * depth;
        };
        if (std::ranges::none_of(balls, adds_little_to)) {
            float radius = depth + 0.5F;
            for (const glm::vec3& point : outside) {
                radius = std::min(radius, glm::distance(point, centre));
            }
            balls.push_back({centre, radius});
        }
    }
    return balls;
}

/// The joint that moves most of the skin around the ball.
std::uint32_t joint_of(const Ball& ball, float cell, std::span<const StrandSkin> surfaces) {
    std::map<std::uint32_t, double> votes;
    for (const StrandSkin& skin : surfaces) {
        for (std::uint32_t triangle = 0; triangle < skin.triangle_count(); ++triangle) {
            const std::uint32_t corner = skin.corner(triangle, 0);
            const double gap = (glm::distance(skin.resting[corner].position, ball.centre) - ball.radius) / cell;
            if (gap > 4 && !votes.empty()) {
                continue;
            }
            const Vertex& vertex = skin.bound[corner];
            for (const Influence& influence : skin.influences.subspan(vertex.first_influence, vertex.influence_count)) {
                votes[influence.joint] += influence.weight * skin.area(triangle) / (1 + gap * gap);
            }
        }
    }
    return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

Ball moved(const Ball& ball, const glm::mat4& matrix) {
    return {matrix * glm::vec4(ball.centre, 1), ball.radius * std::cbrt(std::abs(glm::determinant(glm::mat3(matrix))))};
}

}  // namespace

std::vector<BoundBall> fit_colliders(std::span<const StrandSkin> surfaces, std::span<const glm::mat4> rest_joints) {
    Bounds bounds;
    for (const StrandSkin& skin : surfaces) {
        for (const Vertex& vertex : skin.resting) {
            bounds.add(vertex.position);
        }
    }
    const float cell = std::max({bounds.size().x, bounds.size().y, bounds.size().z}) / (kGridSide - 4);
    if (bounds.empty() || !(cell > 0)) {
        return {};
    }
    const glm::vec3 origin = bounds.centre() - 0.5F * kGridSide * cell;
    Hull hull;
    for (const StrandSkin& skin : surfaces) {
        for (std::uint32_t triangle = 0; triangle < skin.triangle_count(); ++triangle) {
            const auto at = [&](int which) {
                const glm::vec3 place = (skin.resting[skin.corner(triangle, which)].position - origin) / cell;
                return glm::clamp(place, 0.0F, kGridSide - 1.0F);
            };
            hull.add({at(0), at(1), at(2)});
        }
    }
    std::vector<BoundBall> colliders;
    for (const Ball& fitted : fill_with_balls(hull)) {
        const Ball ball{origin + fitted.centre * cell, fitted.radius * cell};
        const std::uint32_t joint = joint_of(ball, cell, surfaces);
        if (const Ball bound = moved(ball, glm::inverse(rest_joints[joint])); std::isfinite(bound.radius)) {
            colliders.insert(colliders.begin(), {bound, joint});
        }
    }
    return colliders;
}

std::vector<BoundBall> fit_ear_colliders(std::span<const StrandSkin> surfaces, const Skeleton& skeleton,
                                         std::span<const glm::mat4> rest_joints) {
    constexpr std::size_t kMostEarBalls = 4;
    std::map<std::uint32_t, Bounds> ears;
    for (std::uint32_t joint = 0; joint < skeleton.joints.size(); ++joint) {
        if (is_named_as_ear(skeleton.nodes[skeleton.joints[joint].node].name)) {
            ears[joint] = {};
        }
    }
    for (const StrandSkin& skin : surfaces) {
        for (std::size_t at = 0; !ears.empty() && at < skin.bound.size(); ++at) {
            for (const Influence& influence :
                 skin.influences.subspan(skin.bound[at].first_influence, skin.bound[at].influence_count)) {
                if (const auto ear = ears.find(influence.joint); ear != ears.end() && influence.weight > 0.5F) {
                    ear->second.add(skin.resting[at].position);
                }
            }
        }
    }
    std::vector<BoundBall> colliders;
    for (const auto& [joint, bounds] : ears) {
        const Ball ball{bounds.centre(), 0.4F * std::min(bounds.size().x, bounds.size().y)};
        if (const Ball bound = moved(ball, glm::inverse(rest_joints[joint]));
            !bounds.empty() && std::isnormal(bound.radius)) {
            colliders.push_back({bound, joint});
        }
    }
    std::ranges::sort(colliders, std::greater(), [](const BoundBall& each) { return each.ball.radius; });
    colliders.resize(std::min(colliders.size(), kMostEarBalls));
    return colliders;
}

void pose_colliders(std::span<const BoundBall> colliders, std::span<const glm::mat4> joints, std::vector<Ball>& balls) {
    balls.clear();
    for (const BoundBall& collider : colliders) {
        balls.push_back(moved(collider.ball, joints[collider.joint]));
    }
}

}  // namespace floof
