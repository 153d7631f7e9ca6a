#include "render/shells/mask_cover.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "core/transform.h"
#include "fur/groom_texels.h"

namespace floof {
namespace {

/// Whether a texel can count in a smooth read within the triangle, whose corners are in texels.
bool is_read_within(const std::array<glm::vec2, 3>& corners, glm::vec2 texel) {
    const float turn = cross_2d(corners[1] - corners[0], corners[2] - corners[0]) < 0 ? -1 : 1;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const glm::vec2 along = corners[(edge + 1) % 3] - corners[edge];
        if (turn * cross_2d(along, texel - corners[edge]) < -glm::length(along)) {
            return false;
        }
    }
    return true;
}

}  // namespace

MaskFloor::MaskFloor(const Image& mask)
    : size_((glm::ivec2(mask.width, mask.height) + kSquare - 1) / kSquare),
      least_(static_cast<std::size_t>(size_.x) * size_.y) {
    update(mask, 0, mask.height);
}

void MaskFloor::update(const Image& mask, int first_row, int end_row) {
    for (int row = first_row / kSquare; row * kSquare < end_row; ++row) {
        const std::span squares = std::span(least_).subspan(static_cast<std::size_t>(row) * size_.x, size_.x);
        std::ranges::fill(squares, 255);
        for (int y = row * kSquare; y < std::min((row + 1) * kSquare, mask.height); ++y) {
            const std::uint8_t* texel = mask.pixel(0, y);
            for (int x = 0; x < mask.width; ++x, texel += 4) {
                squares[x / kSquare] = std::min({squares[x / kSquare], texel[1], texel[3]});
            }
        }
    }
}

bool MaskFloor::allows(const Image& mask, const std::array<glm::vec2, 3>& uvs, int least) const {
    constexpr int kMostSquares = 16'384;
    const glm::vec2 low = glm::min(glm::min(uvs[0], uvs[1]), uvs[2]);
    const glm::vec2 high = glm::max(glm::max(uvs[0], uvs[1]), uvs[2]);
    const glm::vec2 tile = glm::floor(low);  // The mask repeats.
    if (!std::isfinite(glm::length(uvs[0] + uvs[1] + uvs[2])) || high.x - tile.x > 1 || high.y - tile.y > 1) {
        return false;
    }
    const glm::ivec2 size(mask.width, mask.height);
    const auto in_texels = [&](glm::vec2 uv) { return (uv - tile) * glm::vec2(size) - 0.5F; };
    const glm::ivec2 from = glm::max(glm::ivec2(in_texels(low)), 0);
    const glm::ivec2 to = glm::min(glm::ivec2(in_texels(high) + 1.0F), size - 1);
    if (((to.x - from.x) / kSquare + 1) * ((to.y - from.y) / kSquare + 1) > kMostSquares) {
        return false;
    }
    const std::array corners = {in_texels(uvs[0]), in_texels(uvs[1]), in_texels(uvs[2])};
    const auto square_allows = [&](glm::ivec2 square) {
        const glm::ivec2 first = glm::max(square * kSquare, from);
        const glm::ivec2 last = glm::min(square * kSquare + kSquare - 1, to);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                if (std::min(mask.pixel(x, y)[1], mask.pixel(x, y)[3]) < least && is_read_within(corners, {x, y})) {
                    return false;
                }
            }
        }
        return true;
    };
    for (int y = from.y / kSquare; y <= to.y / kSquare; ++y) {
        for (int x = from.x / kSquare; x <= to.x / kSquare; ++x) {
            if (least_[static_cast<std::size_t>(y) * size_.x + x] < least && !square_allows({x, y})) {
                return false;
            }
        }
    }
    return true;
}

MaskCover::MaskCover(const SurfaceGeometry& geometry, const Image* mask, const MaskFloor* floor, int uv_set)
    : vertex_masks(geometry.all_vertex_count(), glm::u8vec4(255)) {
    std::vector<glm::vec2> uvs(mask != nullptr ? geometry.all_vertex_count() : 0);
    for (std::size_t vertex = 0; vertex < uvs.size(); ++vertex) {
        if (vertex < geometry.vertex_count()) {
            uvs[vertex] = geometry.uv_sets(vertex)[uv_set];
        } else {
            const auto& [corners, weights] = geometry.refined.vertices[vertex - geometry.vertex_count()];
            uvs[vertex] = glm::mat3x2(uvs[corners.x], uvs[corners.y], uvs[corners.z]) * weights;
        }
        vertex_masks[vertex] = glm::round(255.0F * sample_image(*mask, uvs[vertex]));
    }

    // Shaders shade skin as roots once it has this share of its coat.
    constexpr float kWhollyFurred = 0.1F;
    const auto is_covered = [&](std::span<const std::uint32_t> corners) {
        float least = 1;
        for (const std::uint32_t corner : corners) {
            least = std::min(least, geometry.groom->vertices[geometry.coat.vertices[corner].source].length);
        }
        return least >= kWhollyFurred &&
               (mask == nullptr || floor->allows(*mask, {uvs[corners[0]], uvs[corners[1]], uvs[corners[2]]},
                                                 static_cast<int>(std::ceil(255 * kWhollyFurred / least))));
    };
    const auto add_set = [&](std::span<const std::uint32_t> set) {
        std::vector<std::uint32_t> others;
        for (std::size_t first = 0; first < set.size(); first += 3) {
            const std::span corners = set.subspan(first, 3);
            std::ranges::copy(corners, std::back_inserter(is_covered(corners) ? indices : others));
        }
        covered_counts.push_back((set.size() - others.size()) / 3);
        indices.insert(indices.end(), others.begin(), others.end());
    };
    add_set(geometry.coat.indices);
    for (const SimplifiedCoat::Level& level : geometry.simpler_levels()) {
        add_set(std::span(geometry.simplified.indices).subspan(3 * level.first_triangle, 3 * level.triangle_count));
    }
}

}  // namespace floof
