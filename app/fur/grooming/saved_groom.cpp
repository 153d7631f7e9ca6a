#include "fur/grooming/saved_groom.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>

#include "fur/groom_mask.h"
#include "fur/grooming/carry_over.h"
#include "fur/grooming/layout.h"

namespace floof {
namespace {

constexpr float kNearEnough = 0.02F;  // Of the avatar's size.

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
        grooms[surface] = attach_by_position(skin, surface, sources, named ? 0.25F : kNearEnough, used);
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
