#include <algorithm>
#include <glm/glm.hpp>
#include <utility>

#include "fur/furify/anatomy.h"
#include "fur/grooming/leave_bare.h"

namespace floof {
namespace {

constexpr int kViewSide = 161;

float brightness(const glm::vec3& colour) {
    return glm::dot(colour, glm::vec3(0.3F, 0.55F, 0.15F));
}

std::optional<SkinPoint> look_from_front(const Skin& skin, const Head& head, glm::vec2 place) {
    const float start = head.bounds.max.z + 0.05F * head.size();
    return skin.tree.cast({place, start}, {0, 0, -1}, start - head.bounds.min.z + 0.05F * head.size(),
                          [&](const SkinPoint& met) { return skin.is_solid(met); });
}

/// The foremost point down the middle of the face. On a flat face, it is where a nose would be.
glm::vec3 find_nose(const Skin& skin, const Head& head) {
    const float height = head.bounds.size().y;
    const float top = head.eye_height.value_or(head.bounds.min.y + 0.65F * height);
    const float bottom = std::min(head.bounds.min.y + 0.1F * height, top);
    const float likely = glm::mix(bottom, top, 0.6F);
    glm::vec3 nose(head.middle, likely, head.bounds.max.z);
    float best = std::numeric_limits<float>::lowest();
    for (int step = 0; step <= kViewSide; ++step) {
        const float y = glm::mix(bottom, top, static_cast<float>(step) / kViewSide);
        if (const std::optional<SkinPoint> seen = look_from_front(skin, head, {head.middle, y})) {
            const glm::vec3 point = skin.position(*seen);
            if (const float score = point.z - 0.2F * std::abs(y - likely); score > best) {
                best = score;
                nose = point;
            }
        }
    }
    return nose;
}

/// An area of about one colour.
struct Blob {
    Bounds bounds;
    glm::vec3 colour{0};
    int pixels = 0;
    int rim = 0;
    int lighter_rim = 0;

    float reach() const { return std::max(bounds.size().x, bounds.size().y); }
};

/// Cuts a picture of the head, from the front, into blobs.
std::vector<Blob> find_blobs(const Skin& skin, const Head& head) {
    struct Pixel {
        glm::vec3 position{0};
        glm::vec3 colour{0};
        bool seen = false;
        bool taken = false;
    };
    std::vector<Pixel> pixels(std::size_t{kViewSide} * kViewSide);
    for (int at = 0; at < kViewSide * kViewSide; ++at) {
        const glm::ivec2 place(at % kViewSide, at / kViewSide);
        const glm::vec2 share = glm::vec2(place) / (kViewSide - 1.0F);
        const bool on_edge = std::min(place.x, place.y) == 0 || std::max(place.x, place.y) == kViewSide - 1;
        const auto seen =
            on_edge ? std::nullopt
                    : look_from_front(skin, head, glm::vec2(head.bounds.min) + share * glm::vec2(head.bounds.size()));
        pixels[at] = seen ? Pixel{skin.position(*seen), skin.colour(*seen), true} : Pixel{};
    }
    std::vector<Blob> blobs;
    for (int seed = 0; seed < kViewSide * kViewSide; ++seed) {
        if (!pixels[seed].seen || std::exchange(pixels[seed].taken, true)) {
            continue;
        }
        Blob blob;
        for (std::vector<int> pending{seed}; !pending.empty();) {
            const int at = pending.back();
            pending.pop_back();
            blob.bounds.add(pixels[at].position);
            blob.colour += (pixels[at].colour - blob.colour) / static_cast<float>(++blob.pixels);
            for (const int next : {at - 1, at + 1, at - kViewSide, at + kViewSide}) {
                Pixel& other = pixels[next];
                if (!other.seen || colour_difference(other.colour, blob.colour) > 0.16F) {
                    ++blob.rim;
                    blob.lighter_rim += other.seen && brightness(other.colour) > brightness(blob.colour) ? 1 : 0;
                } else if (!std::exchange(other.taken, true)) {
                    pending.push_back(next);
                }
            }
        }
        blobs.push_back(blob);
    }
    return blobs;
}

/// A pupil, with the small blobs round it: the iris and the white.
PaintedFeature eye_around(const Blob& pupil, std::span<const Blob> blobs, const Head& head) {
    Bounds eye = pupil.bounds;
    const glm::vec2 centre = pupil.bounds.centre();
    for (const Blob& blob : blobs) {
        const bool surrounds = glm::clamp(centre, glm::vec2(blob.bounds.min), glm::vec2(blob.bounds.max)) == centre;
        if (surrounds && blob.reach() < std::min(3.5F * pupil.reach(), 0.3F * head.size())) {
            eye.add(blob.bounds.min);
            eye.add(blob.bounds.max);
        }
    }
    return {eye.centre(), glm::vec2(eye.size()) * 0.55F + head.size() / kViewSide};
}

/// Eyes are the largest pair of round, dark blobs that mirror each other.
void find_painted_eyes(std::span<const Blob> blobs, Head& head) {
    std::vector<Blob> pupils;
    std::ranges::copy_if(blobs, std::back_inserter(pupils), [&](const Blob& blob) {
        const glm::vec3 size = blob.bounds.size();
        return brightness(blob.colour) < 0.33F && blob.pixels >= 6 && 4 * blob.lighter_rim > 3 * blob.rim &&
               blob.reach() < 0.28F * head.size() && blob.reach() < 3 * std::min(size.x, size.y) &&
               head.is_in_face(blob.bounds.centre()) &&
               blob.bounds.centre().y > head.bounds.min.y + 0.25F * head.bounds.size().y;
    });
    std::ranges::stable_sort(pupils, std::greater(), &Blob::pixels);
    for (const Blob& one : pupils) {
        const glm::vec3 centre = one.bounds.centre();
        const auto twin = std::ranges::find_if(pupils, [&](const Blob& other) {
            const glm::vec2 mirrored(2 * head.middle - centre.x, centre.y);
            return glm::distance(glm::vec2(other.bounds.centre()), mirrored) < one.reach() / 2 &&
                   2 * other.pixels > one.pixels;
        });
        if (std::abs(centre.x - head.middle) > 0.6F * one.reach() && twin != pupils.end()) {
            head.painted = {eye_around(one, blobs, head), eye_around(*twin, blobs, head)};
            head.eye_height = centre.y;
            return;
        }
    }
}

/// The largest small blob at the tip of the nose.
std::optional<PaintedFeature> find_painted_nose(std::span<const Blob> blobs, const Head& head) {
    const Blob* nose = nullptr;
    for (const Blob& blob : blobs) {
        const bool at_tip =
            glm::distance(glm::clamp(head.nose, blob.bounds.min, blob.bounds.max), head.nose) < 0.02F * head.size();
        const bool centred = std::abs(blob.bounds.centre().x - head.middle) < 0.2F * blob.reach();
        if (at_tip && centred && blob.pixels >= 6 && blob.reach() < 0.3F * head.size() &&
            (nose == nullptr || blob.pixels > nose->pixels)) {
            nose = &blob;
        }
    }
    if (nose == nullptr) {
        return std::nullopt;
    }
    return PaintedFeature{nose->bounds.centre(), glm::vec2(0.75F * glm::length(nose->bounds.size())), nose->colour};
}

}  // namespace

void study_faces(const Skin& skin, Anatomy& anatomy) {
    for (Head& head : anatomy.heads) {
        const std::vector<Blob> blobs = find_blobs(skin, head);
        if (!head.eye_height) {
            find_painted_eyes(blobs, head);
        }
        if (!head.painted.empty()) {
            anatomy.notes.emplace_back("Found the eyes in the texture, and left them bare.");
        }
        head.nose = find_nose(skin, head);
        if (const std::optional<PaintedFeature> nose = find_painted_nose(blobs, head)) {
            head.painted.push_back(*nose);
            anatomy.notes.emplace_back("Found the nose by its colour, and left it bare.");
        }
    }
    if (!std::ranges::any_of(anatomy.heads, [](const Head& head) { return head.eye_height.has_value(); })) {
        anatomy.notes.emplace_back(
            "Found no eyes. If it has some, click them with a Leave bare tool in the Groom tab.");
    }
}

}  // namespace floof
