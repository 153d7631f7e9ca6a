#include "tracking/face/subject.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace floof {
namespace {

/// How long other people are ignored after the subject is lost.
constexpr double kPatienceSeconds = 3;

/// After this long, whoever is being followed becomes the subject.
constexpr double kForgetSeconds = 60;

/// In sides of a face's crop: how far apart two sightings of one face may be, and how fast that grows unseen.
constexpr float kSamePlace = 0.5F;
constexpr float kReachPerSecond = 2;

/// In sides of the crop; a change of size counts as movement too.
float separation(const Region& a, const Region& b) {
    return (glm::distance(a.centre, b.centre) + std::abs(a.side - b.side) / 2) / std::max(a.side, b.side);
}

bool same_place(const Region& a, const Region& b) {
    return separation(a, b) < kSamePlace;
}

}  // namespace

void Subject::follow(const Region& face, double time) {
    const bool at_home = place_ && same_place(face, *place_);
    stand_in_ = !at_home && time - last_seen_ < kForgetSeconds && (stand_in_ || is_bystander(face));
    if (!stand_in_) {
        place_ = face;
        last_seen_ = time;
    }
    bystanders_.clear();
}

std::optional<Region> Subject::choose(const std::vector<Detection>& faces, double time) {
    if (faces.empty()) {
        return std::nullopt;
    }
    if (!place_) {
        // Whoever streams sits nearest to the camera.
        return std::ranges::max(faces, {}, [](const Detection& face) { return face.region.side * face.score; }).region;
    }
    const double waited = time - last_seen_;
    const double reach = kSamePlace + kReachPerSecond * waited;
    std::optional<Region> nearest;
    for (const auto& [face, score] : faces) {
        const float distance = separation(face, *place_);
        const bool other = distance >= kSamePlace && (distance > reach || is_bystander(face));
        if (other) {
            std::erase_if(bystanders_, [&, seen = face](const Region& old) { return same_place(old, seen); });
            bystanders_.push_back(face);
        }
        if ((!other || waited > kPatienceSeconds) && (!nearest || distance < separation(*nearest, *place_))) {
            nearest = face;
        }
    }
    return nearest;
}

std::optional<Region> Subject::find_returned(const std::vector<Detection>& faces, const Region& followed) const {
    const auto found = std::ranges::find_if(faces, [&](const Detection& face) {
        return place_ && same_place(face.region, *place_) && !same_place(face.region, followed);
    });
    return found != faces.end() ? std::optional(found->region) : std::nullopt;
}

bool Subject::is_bystander(const Region& face) const {
    return std::ranges::any_of(bystanders_, [&](const Region& other) { return same_place(face, other); });
}

}  // namespace floof
