#include "fur/groom_mask.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <numeric>
#include <unordered_map>

#include "core/transform.h"
#include "fur/groom_texels.h"

namespace floof {

std::vector<std::uint32_t> own_indices(const Mesh& mesh, const Surface& surface) {
    std::vector<std::uint32_t> indices(surface.index_count);
    for (std::uint32_t at = 0; at < surface.index_count; ++at) {
        indices[at] = mesh.indices[surface.first_index + at] - surface.first_vertex;
    }
    return indices;
}

std::shared_ptr<const MaskLayout> generated_layout(const SurfaceGroom* groom) {
    return groom != nullptr && groom->mask && groom->layout->generated ? groom->layout : nullptr;
}

glm::vec4 painted_mask_at(const SurfaceGroom* groom, std::size_t triangle, const glm::vec3& weights) {
    if (groom == nullptr || !groom->mask) {
        return glm::vec4(1);
    }
    return sample_image(*groom->mask, blend_corners(&groom->layout->corners[3 * triangle], weights));
}

std::vector<glm::vec2> corner_uvs(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                                  int uv_set) {
    std::vector<glm::vec2> uvs;
    uvs.reserve(indices.size());
    Bounds bounds;
    for (const std::uint32_t index : indices) {
        uvs.push_back(vertices[index].uv[uv_set]);
        bounds.add({uvs.back(), 0});
    }
    for (glm::vec2& uv : uvs) {
        uv -= glm::floor(glm::vec2(bounds.centre()));
    }
    return uvs;
}

LayoutSplit split_along_layout(std::size_t vertex_count, std::span<const std::uint32_t> indices,
                               const MaskLayout& layout) {
    LayoutSplit split{.sources = std::vector<std::uint32_t>(vertex_count), .uvs = std::vector<glm::vec2>(vertex_count)};
    std::iota(split.sources.begin(), split.sources.end(), 0);
    std::vector<bool> placed(vertex_count);
    std::vector<std::uint32_t> next_copy(vertex_count);  // 0 ends a vertex's chain of copies.
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const glm::vec2 uv = layout.corners[corner];
        std::uint32_t vertex = indices[corner];
        if (!placed[vertex]) {
            placed[vertex] = true;
            split.uvs[vertex] = uv;
        }
        while (split.uvs[vertex] != uv) {
            if (next_copy[vertex] == 0) {
                next_copy[vertex] = split.sources.size();
                next_copy.push_back(0);
                split.sources.push_back(indices[corner]);
                split.uvs.push_back(uv);
            }
            vertex = next_copy[vertex];
        }
        split.indices.push_back(vertex);
    }
    return split;
}

std::vector<glm::vec2> cut_along_layout(CoatMesh& coat, const MaskLayout& layout) {
    LayoutSplit split = split_along_layout(coat.vertices.size(), coat.indices, layout);
    for (std::size_t copy = coat.vertices.size(); copy < split.sources.size(); ++copy) {
        coat.vertices.push_back(coat.vertices[split.sources[copy]]);
    }
    coat.indices = std::move(split.indices);

    // The vertices at one position share their neighbours, and must agree on the border.
    struct Point {
        glm::vec2 uv;
        bool cut = false;
    };
    std::unordered_map<std::uint32_t, Point> points;
    for (std::size_t vertex = 0; vertex < coat.vertices.size(); ++vertex) {
        Point& point =
            points.try_emplace(coat.vertices[vertex].first_neighbour, Point{split.uvs[vertex]}).first->second;
        point.cut = point.cut || point.uv != split.uvs[vertex];
    }
    for (CoatVertex& vertex : coat.vertices) {
        vertex.border =
            std::max(vertex.border, points.at(vertex.first_neighbour).cut ? Border::kUvSeam : Border::kNone);
    }
    return std::move(split.uvs);
}

Image mask_in_layout(const Image& mask, int uv_set, std::span<const Vertex> vertices,
                     std::span<const std::uint32_t> indices, const SurfaceGroom& groom) {
    const glm::ivec2 own(mask.width, mask.height);
    const glm::ivec2 painted(groom.mask->width, groom.mask->height);
    if (!groom.layout->generated && groom.layout->uv_set == uv_set) {
        return resized(mask, glm::max(own, painted));
    }
    constexpr int kLargest = 2048;
    const glm::ivec2 size = glm::max(glm::min(2 * own, kLargest), painted);
    Image redrawn = plain_mask(size);
    const TexelMap map(groom.layout->corners, size);
    const std::vector<glm::vec2> uvs = corner_uvs(vertices, indices, uv_set);
    for (std::size_t triangle = 0; triangle < indices.size() / 3; ++triangle) {
        for (const Texel& texel : map.of(triangle)) {
            store_texel(redrawn, texel.index, sample_image(mask, blend_corners(&uvs[3 * triangle], texel.weights())));
        }
    }
    return redrawn;
}

void multiply_masks(const Image& base, const Image& painted, int first_row, int end_row, Image& product) {
    const glm::vec2 size(base.width, base.height);
    const bool same_size = base.width == painted.width && base.height == painted.height;
    for (int y = first_row; y < end_row; ++y) {
        for (int x = 0; x < base.width; ++x) {
            const std::size_t texel = static_cast<std::size_t>(y) * base.width + x;
            const glm::vec4 paint =
                same_size ? load_texel(painted, texel) : sample_image(painted, (glm::vec2(x, y) + 0.5F) / size);
            store_texel(product, texel, load_texel(base, texel) * paint);
        }
    }
}

}  // namespace floof
