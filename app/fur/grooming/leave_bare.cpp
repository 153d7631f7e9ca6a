#include "fur/grooming/leave_bare.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <map>
#include <unordered_map>

#include "fur/grooming/groups.h"
#include "fur/grooming/stroke.h"

namespace floof {
namespace {

/// Small cubes of space that hold something, and which of them join up with a starting point.
class Cells {
public:
    Cells(const glm::vec3& start, float side) : start_(start), side_(side) {}

    void add(const glm::vec3& point) { joined_.try_emplace(key(cell(point)), false); }

    void flood() {
        std::vector<glm::ivec3> pending{glm::ivec3(0)};
        while (!pending.empty()) {
            const glm::ivec3 here = pending.back();
            pending.pop_back();
            for (int step = 0; step < 27; ++step) {
                const glm::ivec3 next = here + glm::ivec3(step % 3, step / 3 % 3, step / 9) - 1;
                if (const auto found = joined_.find(key(next)); found != joined_.end() && !found->second) {
                    found->second = true;
                    pending.push_back(next);
                }
            }
        }
    }

    bool is_joined(const glm::vec3& point) const { return joined_.at(key(cell(point))); }

private:
    glm::ivec3 cell(const glm::vec3& point) const { return glm::round((point - start_) / side_); }
    static std::int64_t key(const glm::ivec3& cell) {
        return (std::int64_t{cell.x} * 1000003 + cell.y) * 1000003 + cell.z;
    }

    glm::vec3 start_;
    float side_;
    std::unordered_map<std::int64_t, bool> joined_;
};

void bare_colour(GroomDraft& draft, const SkinPoint& clicked, float tolerance, bool patch_only) {
    const Skin& skin = draft.skin();
    const glm::vec3 colour = skin.colour(clicked);
    const glm::vec3 centre = skin.position(clicked);
    const auto kept = [&](const SkinPoint& point) {
        return glm::smoothstep(tolerance, 1.3F * tolerance + 0.01F, colour_difference(skin.colour(point), colour));
    };
    if (!patch_only) {
        thin_fur(draft, centre, skin.size, kept);
        return;
    }
    constexpr float kCellsAcrossAvatar = 400;
    Cells cells(centre, skin.size / kCellsAcrossAvatar);
    thin_fur(draft, centre, skin.size, [&](const SkinPoint& point) {
        if (kept(point) < 1) {
            cells.add(skin.position(point));
        }
        return 1;
    });
    cells.flood();
    thin_fur(draft, centre, skin.size, [&](const SkinPoint& point) {
        const float share = kept(point);
        return share < 1 && cells.is_joined(skin.position(point)) ? share : 1;
    });
}

void bare_uv_island(GroomDraft& draft, const SkinPoint& clicked) {
    const Skin& skin = draft.skin();
    const std::size_t surface = skin.surface_of(clicked.triangle);
    const Surface& own = skin.avatar.surfaces[surface];
    const int uv_set = own.appearance.base_texture.value_or(TextureUse{}).uv_set;
    Groups groups(skin.welded.triangles.size());
    std::map<std::tuple<std::uint32_t, float, float>, std::uint32_t> first_at;
    for (std::uint32_t corner = own.first_index; corner < own.first_index + own.index_count; ++corner) {
        const std::uint32_t vertex = skin.avatar.mesh.indices[corner];
        const glm::vec2 uv = skin.rest[vertex].uv[uv_set];
        groups.join(first_at.try_emplace({skin.welded.point_of_vertex[vertex], uv.x, uv.y}, corner / 3).first->second,
                    corner / 3);
    }
    thin_fur(draft, skin.position(clicked), skin.size,
             [&](const SkinPoint& point) { return groups.of(point.triangle) == groups.of(clicked.triangle) ? 0 : 1; });
}

void bare_vertices(GroomDraft& draft, const SkinPoint& clicked, bool whole_surface) {
    const Skin& skin = draft.skin();
    const std::uint32_t island = skin.island_of_vertex[skin.corner(clicked.triangle, 0)];
    const std::size_t clicked_surface = skin.surface_of(clicked.triangle);
    for (std::size_t surface = 0; surface < skin.avatar.surfaces.size(); ++surface) {
        const Surface& own = skin.avatar.surfaces[surface];
        for (std::uint32_t vertex = 0; vertex < own.vertex_count; ++vertex) {
            if (whole_surface ? surface == clicked_surface
                              : skin.island_of_vertex[own.first_vertex + vertex] == island) {
                draft.points(surface)[vertex].length = 0;
            }
        }
    }
}

}  // namespace

float colour_difference(const glm::vec3& one, const glm::vec3& other) {
    const glm::vec3 difference = glm::abs(one - other);
    return std::max({difference.x, difference.y, difference.z});
}

void thin_fur(GroomDraft& draft, const glm::vec3& centre, float reach,
              const std::function<float(const SkinPoint&)>& kept) {
    const Skin& skin = draft.skin();
    for (const std::uint32_t triangle : skin.tree.around(centre, reach)) {
        const std::size_t surface = skin.surface_of(triangle);
        if (draft.has_fur(surface) && skin.tree.nearest_on(triangle, centre).distance <= reach) {
            Image& mask = draft.mask(surface);
            for (const Texel& texel : draft.texels(surface, triangle)) {
                std::uint8_t& alpha = mask.rgba[std::size_t{4} * texel.index + 3];
                alpha = static_cast<std::uint8_t>(
                    std::lround(static_cast<float>(alpha) * kept({triangle, texel.weights()})));
            }
        }
    }
}

void leave_bare(GroomDraft& draft, const SkinPoint& clicked, BarePick pick, float tolerance, bool symmetric) {
    if (pick == BarePick::kColourPatch || pick == BarePick::kColour) {
        bare_colour(draft, clicked, tolerance, pick == BarePick::kColourPatch);
    } else if (pick == BarePick::kUvIsland) {
        bare_uv_island(draft, clicked);
    } else {
        bare_vertices(draft, clicked, pick == BarePick::kSurface);
    }
    const Skin& skin = draft.skin();
    const std::optional<Dab> twin =
        symmetric && pick != BarePick::kColour ? mirrored(skin, {clicked, 0.002F * skin.size}) : std::nullopt;
    if (twin && colour_difference(skin.colour(twin->point), skin.colour(clicked)) <= tolerance) {
        leave_bare(draft, twin->point, pick, tolerance);
    }
}

}  // namespace floof
