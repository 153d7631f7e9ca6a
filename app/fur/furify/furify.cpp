#include "fur/furify/furify.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "fur/furify/anatomy.h"
#include "fur/grooming/layout.h"
#include "fur/grooming/leave_bare.h"

namespace floof {
namespace {

/// A stream shows mostly the head, so its size counts for more than the body's.
float suitable_length(const Skin& skin, const Head& head) {
    const float height = std::max(skin.figures[0].bounds.size().y, head.size());
    return 0.08F * std::pow(head.size(), 0.7F) * std::pow(height, 0.3F);
}

/// The mask makes the edge as sharp on a coarse mesh as on a fine one.
void bare_feature(GroomDraft& draft, const PaintedFeature& feature) {
    constexpr float kHalo = 1.9F;
    const Skin& skin = draft.skin();
    const glm::vec3 radii(feature.radii, 1.5F * std::max(feature.radii.x, feature.radii.y));
    thin_fur(draft, feature.centre, kHalo * radii.z, [&](const SkinPoint& point) {
        const float out = glm::length((skin.position(point) - feature.centre) / radii);
        if (feature.colour) {
            return out < 1 ? glm::smoothstep(0.16F, 0.25F, colour_difference(skin.colour(point), *feature.colour)) : 1;
        }
        return glm::smoothstep(1.0F, kHalo, out);
    });
}

}  // namespace

Furified furify(Canvas& canvas, std::span<const Material> materials, const FaceMotion& motion) {
    const Skin& skin = canvas.skin();
    Anatomy anatomy{.heads = find_heads(skin)};
    find_bare_parts(skin, motion, anatomy);
    study_faces(skin, anatomy);
    find_hidden_skin(skin, anatomy);

    Furified result{.length = suitable_length(skin, anatomy.heads[0])};
    const std::vector<float> lengths = plan_lengths(skin, anatomy, motion, result.length);
    const std::vector<glm::vec3> leans = plan_comb(skin, anatomy);
    GroomDraft draft(canvas, {materials.begin(), materials.end()}, {});
    for (std::size_t surface = 0; surface < materials.size(); ++surface) {
        std::uint32_t vertex = skin.avatar.surfaces[surface].first_vertex;
        bool furred = false;
        for (GroomPoint& groomed : draft.points(surface)) {
            const std::uint32_t point = skin.welded.point_of_vertex[vertex];
            // What the model's own vertex colours leave bare stays so.
            groomed = {CombFrame(skin.rest[vertex++]).to_comb(leans[point]), groomed.length > 0 ? lengths[point] : 0};
            furred = furred || groomed.length > 0;
        }
        if (std::string note = furred && draft.has_fur(surface) ? uv_note(skin, surface) : ""; !note.empty()) {
            anatomy.notes.push_back(std::move(note));
        }
    }
    for (const Head& head : anatomy.heads) {
        for (const PaintedFeature& feature : head.painted) {
            bare_feature(draft, feature);
        }
    }
    result.grooms = draft.share();
    result.notes = std::move(anatomy.notes);
    return result;
}

}  // namespace floof
