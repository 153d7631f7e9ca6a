#include "fur/grooming/saved_groom.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>

#include "fur/groom_mask.h"
#include "fur/groom_texels.h"
#include "fur/grooming/layout.h"

namespace floof {
namespace {

// Shares of the avatar's size.
constexpr float kSamePlace = 1e-5F;
constexpr float kNearEnough = 0.02F;
constexpr float kLift =
    2e-4F;  // Points are compared this far off the skin, which tells the two sides of a sheet apart.

/// Follows a model that was moved, or exported in other units.
void fit_to(const Bounds& bounds, SavedGroom& saved) {
    const float size = glm::length(bounds.size());
    const float scale = size / glm::length(saved.bounds.size());
    const bool same_proportions = glm::distance(saved.bounds.size() * scale, bounds.size()) < 0.02F * size;
    const bool moved = glm::distance(saved.bounds.centre(), bounds.centre()) > kNearEnough * size;
    if (same_proportions && (moved || std::abs(scale - 1) > 0.03F)) {
        for (SavedSurface& surface : saved.surfaces) {
            for (glm::vec3& position : surface.positions) {
                position = (position - saved.bounds.centre()) * scale + bounds.centre();
            }
        }
    }
}

bool has_same_mesh(const Skin& skin, std::size_t surface, const SavedSurface& saved) {
    const auto same = [&](const Vertex& vertex, const glm::vec3& position) {
        return glm::distance(vertex.position, position) <= kSamePlace * skin.size;
    };
    return std::ranges::equal(skin.vertices_of(surface), saved.positions, same) &&
           skin.indices_of(surface) == saved.indices;
}

SurfaceGroom attach_in_order(const Skin& skin, std::size_t surface, const SavedSurface& saved) {
    SurfaceGroom groom = saved.groom;
    const std::span<const Vertex> vertices = skin.vertices_of(surface);
    for (std::size_t vertex = 0; vertex < groom.points.size(); ++vertex) {
        // Where the tangent is as it was, the comb comes back to the last bit.
        const CombFrame frame(vertices[vertex]);
        if (glm::distance(frame.to_scene(groom.points[vertex].comb), saved.leans[vertex]) > 1e-4F) {
            groom.points[vertex].comb = frame.to_comb(saved.leans[vertex]);
        }
    }
    if (groom.mask && (groom.layout->generated ||
                       groom.layout->corners != corner_uvs(vertices, saved.indices, groom.layout->uv_set))) {
        groom.layout = std::make_shared<const MaskLayout>(
            MaskLayout{groom.layout->corners, spare_uv_set(skin.avatar.surfaces[surface]), true});
    }
    return groom;
}

/// Saved surfaces, as one shape to look points up on.
class Donor {
public:
    Donor(std::vector<const SavedSurface*> surfaces, float size)
        : surfaces_(std::move(surfaces)), size_(size), tree_(lifted_tree()) {}

    /// `reach` is a share of the avatar's size. Looking up points in order along the skin is fastest.
    std::optional<SkinPoint> find(const glm::vec3& position, const glm::vec3& normal, float reach) {
        const glm::vec3 lifted = position + kLift * size_ * normal;
        if (owners_.empty()) {
            return std::nullopt;
        }
        if (const SkinPoint again = tree_.nearest_on(last_, lifted); again.distance < kSamePlace * size_) {
            return again;
        }
        const std::optional<SkinPoint> found = tree_.nearest(lifted, reach * size_);
        last_ = found ? found->triangle : last_;
        return found;
    }

    const SavedSurface& surface_at(const SkinPoint& point) const { return *owners_[point.triangle].first; }
    std::size_t triangle_at(const SkinPoint& point) const { return owners_[point.triangle].second; }

private:
    TriangleTree lifted_tree() {
        std::vector<glm::vec3> positions;
        std::vector<std::uint32_t> indices;
        for (const SavedSurface* surface : surfaces_) {
            for (std::size_t corner = 0; corner < surface->indices.size(); ++corner) {
                indices.push_back(positions.size() + surface->indices[corner]);
                if (corner % 3 == 0) {
                    owners_.emplace_back(surface, corner / 3);
                }
            }
            for (std::size_t vertex = 0; vertex < surface->positions.size(); ++vertex) {
                positions.push_back(surface->positions[vertex] + kLift * size_ * surface->normals[vertex]);
            }
        }
        return {positions, indices};
    }

    std::vector<const SavedSurface*> surfaces_;
    float size_;
    std::vector<std::pair<const SavedSurface*, std::size_t>> owners_;
    TriangleTree tree_;
    std::uint32_t last_ = 0;
};

GroomPoint blend_point(const SavedSurface& saved, std::size_t triangle, const glm::vec3& weights, const Vertex& onto) {
    if (saved.groom.points.empty()) {
        return {};
    }
    glm::vec3 lean(0);
    glm::vec3 amounts(0);
    for (int corner = 0; corner < 3; ++corner) {
        const std::uint32_t vertex = saved.indices[3 * triangle + corner];
        const GroomPoint& point = saved.groom.points[vertex];
        lean += weights[corner] * saved.leans[vertex];
        amounts += weights[corner] * glm::vec3(point.length, point.strand_density, point.strand_height);
    }
    constexpr float kStubble = 1e-3F;  // Rounding must not grow fur on what was bare.
    return {CombFrame(onto).to_comb(lean), amounts.x < kStubble ? 0 : amounts.x, amounts.y, amounts.z};
}

void carry_mask(const Skin& skin, std::size_t surface, Donor& donor, float reach, SurfaceGroom& groom) {
    add_mask(skin, surface, groom);
    Image mask = *groom.mask;
    const TexelMap map(groom.layout->corners, {mask.width, mask.height});
    const Surface& own = skin.avatar.surfaces[surface];
    for (std::uint32_t triangle = 0; triangle < own.index_count / 3; ++triangle) {
        for (const Texel& texel : map.of(triangle)) {
            const SkinPoint here{own.first_index / 3 + triangle, texel.weights()};
            const glm::vec3 normal =
                skin.blend(here, [&](std::uint32_t vertex) { return skin.rest[vertex].fur_normal; });
            if (const std::optional<SkinPoint> there = donor.find(skin.position(here), normal, reach)) {
                store_texel(
                    mask, texel.index,
                    painted_mask_at(&donor.surface_at(*there).groom, donor.triangle_at(*there), there->weights));
            }
        }
    }
    groom.mask = std::make_shared<const Image>(std::move(mask));
}

/// Null if most of the surface is out of `reach`. Adds the saved surfaces that it drew on to `used`.
std::shared_ptr<const SurfaceGroom> attach_by_position(const Skin& skin, std::size_t surface, Donor donor, float reach,
                                                       std::vector<const SavedSurface*>& used) {
    SurfaceGroom groom;
    std::vector<const SavedSurface*> sources;
    std::size_t found = 0;
    for (const Vertex& vertex : skin.vertices_of(surface)) {
        const std::optional<SkinPoint> there = donor.find(vertex.position, vertex.fur_normal, reach);
        groom.points.push_back(
            there ? blend_point(donor.surface_at(*there), donor.triangle_at(*there), there->weights, vertex)
                  : GroomPoint{});
        found += there ? 1 : 0;
        if (there && std::ranges::count(sources, &donor.surface_at(*there)) == 0) {
            sources.push_back(&donor.surface_at(*there));
        }
    }
    if (2 * found <= groom.points.size()) {
        return nullptr;
    }
    if (std::ranges::all_of(sources, [](const SavedSurface* source) { return source->groom.points.empty(); })) {
        groom.points.clear();
    }
    if (std::ranges::any_of(sources, [](const SavedSurface* source) { return source->groom.mask != nullptr; })) {
        carry_mask(skin, surface, donor, reach, groom);
        groom.replaces_preset_mask = sources[0]->groom.replaces_preset_mask;
    }
    used.insert(used.end(), sources.begin(), sources.end());
    return std::make_shared<const SurfaceGroom>(std::move(groom));
}

}  // namespace

SavedGroom detach_grooms(const Avatar& avatar, const Grooms& grooms) {
    const Skin skin(avatar);
    SavedGroom saved{.bounds = skin.bounds};
    for (std::size_t surface = 0; surface < avatar.surfaces.size(); ++surface) {
        if (const std::shared_ptr<const SurfaceGroom> groom = groom_of(grooms, surface)) {
            SavedSurface own{
                .name = avatar.surfaces[surface].name, .indices = skin.indices_of(surface), .groom = *groom};
            for (const Vertex& vertex : skin.vertices_of(surface)) {
                own.positions.push_back(vertex.position);
                own.normals.push_back(vertex.fur_normal);
                if (!groom->points.empty()) {
                    own.leans.push_back(CombFrame(vertex).to_scene(groom->points.at(own.leans.size()).comb));
                }
            }
            saved.surfaces.push_back(std::move(own));
        }
    }
    return saved;
}

Grooms attach_grooms(const Avatar& avatar, SavedGroom saved, std::vector<std::string>& notes) {
    const Skin skin(avatar);
    fit_to(skin.bounds, saved);
    std::vector<const SavedSurface*> orphans;
    for (const SavedSurface& surface : saved.surfaces) {
        if (std::ranges::count(avatar.surfaces, surface.name, &Surface::name) == 0) {
            orphans.push_back(&surface);
        }
    }
    Grooms grooms(avatar.surfaces.size());
    std::vector<const SavedSurface*> used;
    for (std::size_t surface = 0; surface < grooms.size(); ++surface) {
        const auto namesake = std::ranges::find(saved.surfaces, avatar.surfaces[surface].name, &SavedSurface::name);
        const bool named = namesake != saved.surfaces.end();
        if (named && has_same_mesh(skin, surface, *namesake)) {
            grooms[surface] = std::make_shared<const SurfaceGroom>(attach_in_order(skin, surface, *namesake));
            used.push_back(&*namesake);
            continue;
        }
        // Under its own name a surface may have been reshaped freely; under another it must lie where one did.
        std::vector<const SavedSurface*> sources = orphans;
        if (named) {
            sources.push_back(&*namesake);
        }
        grooms[surface] =
            attach_by_position(skin, surface, Donor(sources, skin.size), named ? 0.25F : kNearEnough, used);
        if (grooms[surface]) {
            notes.push_back(
                fmt::format("surface \"{}\" has changed since it was groomed; the groom was carried over by position",
                            avatar.surfaces[surface].name));
        }
    }
    for (const SavedSurface& surface : saved.surfaces) {
        if (std::ranges::count(used, &surface) == 0) {
            notes.push_back(
                fmt::format("the model has nothing where \"{}\" was groomed, so saving will drop that groom; put the "
                            "earlier model back to keep it",
                            surface.name));
        }
    }
    return grooms;
}

}  // namespace floof
