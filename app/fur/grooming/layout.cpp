#include "fur/grooming/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>

#include "fur/groom_mask.h"
#include "fur/groom_texels.h"
#include "fur/grooming/atlas.h"

namespace floof {
namespace {

float uv_area(const glm::vec2* corners) {
    return std::abs(glm::determinant(glm::mat2(corners[1] - corners[0], corners[2] - corners[0]))) / 2;
}

std::vector<float> triangle_areas(const Skin& skin, std::size_t surface) {
    const Surface& own = skin.avatar.surfaces[surface];
    std::vector<float> areas;
    areas.reserve(own.index_count / 3);
    for (std::uint32_t triangle = 0; triangle < own.index_count / 3; ++triangle) {
        areas.push_back(glm::length(skin.welded.area_vector(own.first_index / 3 + triangle)) / 2);
    }
    return areas;
}

/// Enough for texels of about a thousandth of the avatar, yet small enough to copy for every step of a stroke.
int mask_side(const Skin& skin, std::size_t surface) {
    constexpr float kTexelsAcrossAvatar = 1000;
    constexpr float kFilled = 0.45F;
    float area = 0;
    for (const float each : triangle_areas(skin, surface)) {
        area += each;
    }
    int side = 128;
    while (side < 1024 && static_cast<float>(side) < std::sqrt(area / kFilled) * kTexelsAcrossAvatar / skin.size) {
        side *= 2;
    }
    return side;
}

}  // namespace

UvFault find_uv_fault(const Skin& skin, std::size_t surface, int uv_set) {
    const std::vector<glm::vec2> uvs = corner_uvs(skin.vertices_of(surface), skin.indices_of(surface), uv_set);
    const std::vector<float> areas = triangle_areas(skin, surface);
    double area = 0;
    double covered = 0;
    for (std::size_t triangle = 0; triangle < areas.size(); ++triangle) {
        area += areas[triangle];
        covered += uv_area(&uvs[3 * triangle]);
    }
    if (covered == 0) {
        return UvFault::kMissing;
    }
    const auto inside = [](glm::vec2 uv) { return std::min(uv.x, uv.y) > -0.002F && std::max(uv.x, uv.y) < 1.002F; };
    if (!std::ranges::all_of(uvs, inside)) {
        return UvFault::kTiled;
    }
    if (covered > 1.01 || TexelMap(uvs, glm::ivec2(256)).overlap() > 0.002F) {
        return UvFault::kOverlapping;
    }
    double starved = 0;  // With texels over four times as wide as the mean.
    for (std::size_t triangle = 0; triangle < areas.size(); ++triangle) {
        starved += 16 * uv_area(&uvs[3 * triangle]) * area < covered * areas[triangle] ? areas[triangle] : 0;
    }
    return covered < 0.1 || starved > 0.02 * area ? UvFault::kCramped : UvFault::kNone;
}

std::string uv_note(const Skin& skin, std::size_t surface) {
    constexpr std::array kFaults = {"", "has no UVs", "has UVs that repeat the texture", "has UVs that overlap",
                                    "has UVs that leave parts too few texels"};
    const UvFault fault = find_uv_fault(skin, surface);
    if (fault == UvFault::kNone) {
        return "";
    }
    return fmt::format(
        "\"{}\" {}, so Floof paints its mask {}. The model is not changed.", skin.avatar.surfaces[surface].name,
        kFaults[static_cast<int>(fault)],
        find_uv_fault(skin, surface, 1) == UvFault::kNone ? "in its second UV set" : "in a layout of its own");
}

int spare_uv_set(const Surface& surface) {
    const Appearance& look = surface.appearance;
    return look.base_texture.value_or(look.emissive_texture.value_or(TextureUse{})).uv_set == 0 ? 1 : 0;
}

void add_mask(const Skin& skin, std::size_t surface, SurfaceGroom& groom) {
    int side = mask_side(skin, surface);
    const std::vector<std::uint32_t> indices = skin.indices_of(surface);
    MaskLayout layout{.uv_set = spare_uv_set(skin.avatar.surfaces[surface]), .generated = true};
    for (int uv_set = 0; uv_set < 2 && layout.generated; ++uv_set) {
        if (find_uv_fault(skin, surface, uv_set) == UvFault::kNone) {
            layout = {corner_uvs(skin.vertices_of(surface), indices, uv_set), uv_set};
        }
    }
    if (layout.generated) {
        layout.corners = lay_out_atlas(skin.vertices_of(surface), indices, side);
    }
    groom.layout = std::make_shared<const MaskLayout>(std::move(layout));
    groom.mask = std::make_shared<const Image>(plain_mask(glm::ivec2(side)));
}

}  // namespace floof
