#include "render/shells/mask_cover.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "fur/groom_texels.h"

namespace floof {

MaskFloor::MaskFloor(const Image& mask)
    : mask_size_(mask.width, mask.height),
      size_((mask_size_ + kSquare - 1) / kSquare),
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

float MaskFloor::least_in(glm::vec2 low, glm::vec2 high) const {
    // The mask repeats. A box that crosses its edge, or is too large to search, may hold anything.
    constexpr int kMostSquares = 16'384;
    const glm::vec2 tile = glm::floor(low);
    if (!glm::all(glm::lessThanEqual(high - tile, glm::vec2(1)))) {
        return 0;
    }
    const glm::ivec2 from = glm::ivec2((low - tile) * glm::vec2(mask_size_) - 0.5F) / kSquare;
    const glm::ivec2 to = glm::min(glm::ivec2((high - tile) * glm::vec2(mask_size_) + 0.5F) / kSquare, size_ - 1);
    if ((to.x - from.x + 1) * (to.y - from.y + 1) > kMostSquares) {
        return 0;
    }
    std::uint8_t least = 255;
    for (int y = from.y; y <= to.y && least > 0; ++y) {
        for (int x = from.x; x <= to.x; ++x) {
            least = std::min(least, least_[static_cast<std::size_t>(y) * size_.x + x]);
        }
    }
    return static_cast<float>(least) / 255;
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
    std::vector<std::uint32_t> others;
    for (std::size_t first = 0; first < geometry.coat.indices.size(); first += 3) {
        const std::span corners = std::span(geometry.coat.indices).subspan(first, 3);
        float least = 1;
        for (const std::uint32_t corner : corners) {
            least = std::min(least, geometry.groom->vertices[geometry.coat.vertices[corner].source].length);
        }
        if (floor != nullptr && least >= kWhollyFurred) {
            const std::array<glm::vec2, 3> places = {uvs[corners[0]], uvs[corners[1]], uvs[corners[2]]};
            least *= floor->least_in(glm::min(glm::min(places[0], places[1]), places[2]),
                                     glm::max(glm::max(places[0], places[1]), places[2]));
        }
        std::ranges::copy(corners, std::back_inserter(least >= kWhollyFurred ? indices : others));
    }
    covered_count = indices.size() / 3;
    indices.insert(indices.end(), others.begin(), others.end());
}

}  // namespace floof
