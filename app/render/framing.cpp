#include "render/framing.h"

#include <algorithm>
#include <array>
#include <glm/gtc/quaternion.hpp>
#include <limits>

#include "avatar/validate.h"
#include "render/framing_points.h"
#include "render/sprites/drawing_frame.h"

namespace floof {
namespace {

using FramingList = std::vector<FramingPoint>;

constexpr float kSkinMargin = 1.16F;  ///< The closest picture over the skin that it shows. It leaves room for most fur.
constexpr float kSafeShare = 0.98F;   ///< Of the picture's width and height, which nothing held may pass.
constexpr float kTiltDegrees = 12;
constexpr float kMostOffCentre = 0.36F;  ///< How far the head may stand from the middle, in half widths.

/// The places along X that the camera may take. There is none if low > high.
struct Leeway {
    float low = std::numeric_limits<float>::lowest();
    float high = std::numeric_limits<float>::max();

    Leeway operator&(const Leeway& other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
    bool empty() const { return low > high; }
};

constexpr Leeway kNoLeeway{1, -1};

/// Half the picture's height, one unit from the eye.
float lens_slope() {
    static const float slope = std::tan(glm::radians(Camera().fov_degrees) / 2);
    return slope;
}

/// A camera that looks along -Z.
struct FrontView {
    glm::vec3 target{0};
    float distance = 0;
    float aspect = 1;

    /// Half the picture's height at a point's depth.
    float half_height(const glm::vec3& point) const { return (target.z + distance - point.z) * lens_slope(); }
    float half_height() const { return distance * lens_slope(); }

    bool is_under(const FramingPoint& point) const {
        return point.position.y + point.room < target.y - half_height(point.position);
    }

    Camera camera(const Leeway& leeway) const {
        const glm::vec3 aim(leeway.empty() ? target.x : std::clamp(target.x, leeway.low, leeway.high), target.y,
                            target.z);
        return {.eye = aim + glm::vec3(0, 0, distance), .target = aim};
    }
};

enum class Bottom { kHolds, kCuts };

/// Where the camera has all the points inside the picture's edges.
Leeway leeway_to_hold(const FrontView& shot, const FramingList& points, Bottom bottom) {
    Leeway leeway;
    for (const FramingPoint& point : points) {
        if (bottom == Bottom::kCuts && shot.is_under(point)) {
            continue;
        }
        const float half = kSafeShare * shot.half_height(point.position);
        const float above = point.position.y - shot.target.y;
        if ((bottom == Bottom::kHolds ? std::abs(above) : above) + point.room > half) {
            return kNoLeeway;
        }
        const float slack = half * shot.aspect - point.room;
        leeway = leeway & Leeway{point.position.x - slack, point.position.x + slack};
    }
    return leeway;
}

/// Where the camera has each point under the picture, or beyond the side that it is nearer to.
Leeway leeway_to_leave_out(const FrontView& shot, const FramingList& points) {
    Leeway leeway;
    for (const FramingPoint& point : points) {
        if (!shot.is_under(point)) {
            const float gap = shot.half_height(point.position) * shot.aspect + point.room;
            leeway = leeway & (point.position.x < shot.target.x ? Leeway{.low = point.position.x + gap}
                                                                : Leeway{.high = point.position.x - gap});
        }
    }
    return leeway;
}

Leeway leeway_of_head(const FrontView& shot, const FramingList& head) {
    const float most = kMostOffCentre * shot.half_height() * shot.aspect;
    return leeway_to_hold(shot, head, Bottom::kCuts) & Leeway{shot.target.x - most, shot.target.x + most};
}

/// The least distance, from `nearest` on, that `fits`; to a part in a thousand.
template <typename Fits>
float least_distance(float nearest, const Fits& fits) {
    constexpr int kMostDoublings = 24;
    float far = nearest;
    for (int doublings = 0; doublings < kMostDoublings && !fits(far); ++doublings) {
        nearest = far;
        far *= 2;
    }
    while (far > 1.001F * nearest && std::isfinite(far)) {
        const float middle = (nearest + far) / 2;
        (fits(middle) ? far : nearest) = middle;
    }
    return far;
}

FramingList concatenated(FramingList first, const FramingList& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Bounds skin_bounds(const FramingList& points) {
    Bounds bounds;
    for (const FramingPoint& point : points) {
        bounds.add(point.position);
    }
    return bounds;
}

/// The head as it is, and tilted to each side. Few hairs point straight at an edge, so a tilt counts half their length.
FramingList tilted_head(const FramingPoints& points) {
    // A head that is not skinned may have its bone anywhere.
    const Bounds bounds = skin_bounds(points.head);
    const glm::vec3 pivot = glm::min(glm::max(points.neck, bounds.min), bounds.max);
    FramingList all = points.head;
    all.reserve(3 * all.size());
    for (const float degrees : {-kTiltDegrees, kTiltDegrees}) {
        const glm::mat3 tilt = glm::mat3_cast(glm::angleAxis(glm::radians(degrees), glm::vec3(0, 0, 1)));
        for (const FramingPoint& point : points.head) {
            all.push_back({pivot + tilt * (point.position - pivot), (point.room + points.margin) / 2});
        }
    }
    return all;
}

/// Fits the skin within `subject` to the picture, with the usual margin.
FrontView closest_shot(const Bounds& subject, const FramingList& points, float aspect) {
    const glm::vec3 half = subject.size() / 2.0F;
    const float slope = lens_slope() / kSkinMargin;
    FrontView shot{subject.centre(), std::max({half.y / slope, half.x / (slope * aspect), 1.5F * half.z, 1e-6F}),
                   aspect};
    // What stands nearer than the centre looks larger.
    for (const FramingPoint& point : points) {
        const glm::vec3 offset = point.position - shot.target;
        if (glm::all(glm::lessThanEqual(glm::abs(offset), half * 1.001F))) {
            shot.distance =
                std::max(shot.distance, offset.z + std::max(std::abs(offset.y), std::abs(offset.x) / aspect) / slope);
        }
    }
    return shot;
}

Camera frame_whole(const FramingList& all, const FramingList& head, float aspect) {
    FrontView shot = closest_shot(skin_bounds(all), all, aspect);
    const FramingList held = concatenated(all, head);
    const auto leeway = [&](float distance) {
        return leeway_to_hold({shot.target, distance, aspect}, held, Bottom::kHolds);
    };
    shot.distance = least_distance(shot.distance, [&](float distance) { return !leeway(distance).empty(); });
    return shot.camera(leeway(shot.distance));
}

Camera frame_bust(const FramingPoints& points, const FramingList& all, const FramingList& head, float aspect) {
    const Bounds whole = skin_bounds(all);
    Bounds subject = skin_bounds(points.head);
    const float below_chin = std::max(0.55F * subject.size().y, 0.2F * whole.size().y);
    subject.min.y = std::max(subject.min.y - below_chin, whole.min.y);
    const FrontView closest = closest_shot(subject, all, std::numeric_limits<float>::max());

    // A narrow picture has height to spare. It shows more of the body, down to about the hips, and the rest is
    // headroom.
    const float most_drop = std::max(0.0F, closest.target.y - closest.half_height() - whole.min.y) * 0.5F;
    const auto shot_from = [&](float distance) {
        const float growth = (distance - closest.distance) * lens_slope();
        return FrontView{closest.target + glm::vec3(0, growth - std::min(1.4F * growth, most_drop), 0), distance,
                         aspect};
    };
    const FramingList rest = concatenated(points.body, points.tail);
    const auto leeway = [&](float distance) {
        const FrontView shot = shot_from(distance);
        return leeway_of_head(shot, head) & leeway_to_hold(shot, rest, Bottom::kCuts);
    };
    const float distance = least_distance(closest.distance, [&](float tried) { return !leeway(tried).empty(); });
    return shot_from(distance).camera(leeway(distance));
}

/// Raises the camera by a `share` of the way to where the chin nearly touches the bottom edge, with the mouth open.
FrontView raised_to_chin(FrontView shot, const FramingList& head, float share) {
    constexpr float kJawDrop = 0.13F;  // Of the head's height.
    const float drop = kJawDrop * skin_bounds(head).size().y;
    float rise = std::numeric_limits<float>::max();
    for (const FramingPoint& point : head) {
        rise = std::min(rise, point.position.y - drop - shot.target.y + kSafeShare * shot.half_height(point.position));
    }
    shot.target.y += share * std::max(rise, 0.0F);
    return shot;
}

/// With the head in the middle.
FrontView plain_head_shot(const FramingPoints& points, const FramingList& all, const FramingList& head, float aspect) {
    constexpr float kRoomToTurn = 1.12F;
    const FrontView closest = closest_shot(skin_bounds(points.head), all, aspect / kRoomToTurn);
    const auto fits = [&](float distance) { return !leeway_of_head({closest.target, distance, aspect}, head).empty(); };
    return {closest.target, least_distance(closest.distance, fits), aspect};
}

/// Shows the least of the tail that the head allows.
FrontView with_tail_in_corner(FrontView shot, const FramingPoints& points, const FramingList& head) {
    const Leeway of_head = leeway_of_head(shot, head);
    shot.target.x = shot.camera(leeway_to_leave_out(shot, points.tail)).target.x;
    shot.target.x = shot.camera(of_head).target.x;
    return shot;
}

/// How high the points reach in the picture, from -1 at its bottom edge to 1 at its top.
float highest_shown(const FrontView& shot, const FramingList& points) {
    float highest = -1;
    for (const FramingPoint& point : points) {
        const float half_height = shot.half_height(point.position);
        if (std::abs(point.position.x - shot.target.x) - point.room < shot.aspect * half_height) {
            highest = std::max(highest, (point.position.y + point.room - shot.target.y) / half_height);
        }
    }
    return highest;
}

Camera avoiding_tail(const FrontView& plain, const FramingPoints& points, const FramingList& head) {
    constexpr std::array kRises = {0.0F, 0.25F, 0.5F, 0.75F, 1.0F};
    const auto stepped = [&](float step_back, float rise) {
        return raised_to_chin({plain.target, step_back * plain.distance, plain.aspect}, points.head, rise);
    };
    // An empty top looks worse than a tail at the side, of which a narrow picture shows only a little.
    const float wideness = glm::smoothstep(1.0F, 4.0F / 3, plain.aspect);
    const float lowest_ears = std::min(glm::mix(0.7F, 0.5F, wideness), highest_shown(plain, head));
    const auto fills_top = [&](const FrontView& shot) { return highest_shown(shot, head) >= lowest_ears; };
    // The least step back, and then the least rise, that keeps the tail off the sides.
    for (const float step_back : {1.0F, 1.05F, 1.1F, 1.15F, 1.2F, 1.25F, 1.3F}) {
        for (const float rise : kRises) {
            const FrontView shot = stepped(step_back, rise);
            const Leeway of_head = leeway_of_head(shot, head);
            for (const Leeway& of_tail :
                 {leeway_to_leave_out(shot, points.tail), leeway_to_hold(shot, points.tail, Bottom::kCuts)}) {
                if (!(of_head & of_tail).empty() && fills_top(shot)) {
                    return shot.camera(of_head & of_tail);
                }
            }
        }
    }
    // It is too near the head to leave out, and too far to hold, so its tip shows at one side, as low as it can be.
    constexpr float kLowEnough = -1.0F / 3;
    FrontView best = with_tail_in_corner(plain, points, head);
    for (const float step_back : {1.0F, 1.05F, 1.1F, 1.15F, 1.2F}) {  // The head's size matters more than that.
        for (const float rise : kRises) {
            const FrontView shot = with_tail_in_corner(stepped(step_back, rise), points, head);
            if (fills_top(shot) &&
                std::max(highest_shown(shot, points.tail), kLowEnough) < highest_shown(best, points.tail)) {
                best = shot;
            }
        }
    }
    return best.camera({});
}

}  // namespace

Camera fit_camera(const Avatar& avatar, const Pose& pose, FurRoom room, Framing framing, float aspect, float margin) {
    validate_geometry(avatar);
    if (avatar.drawing) {
        return frame_drawing(*avatar.drawing, framing, aspect, margin);
    }
    const FramingPoints points = framing_points(avatar, completed_pose(pose, file_pose(avatar)), room, margin);
    const FramingList all =
        concatenated(concatenated(points.body, points.head), concatenated(points.tail, points.spread_arms));
    const FramingList head = tilted_head(points);
    if (framing == Framing::kFull || head.empty()) {
        return frame_whole(all, head, aspect);
    }
    if (framing == Framing::kBust) {
        return frame_bust(points, all, head, aspect);
    }
    const FrontView plain = plain_head_shot(points, all, head, aspect);
    return room == FurRoom::kNone ? plain.camera(leeway_of_head(plain, head)) : avoiding_tail(plain, points, head);
}

}  // namespace floof
