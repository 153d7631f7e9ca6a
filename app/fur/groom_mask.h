#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <memory>
#include <span>
#include <vector>

#include "avatar/surface.h"
#include "avatar/surface_groom.h"
#include "fur/coat_mesh.h"

namespace floof {

// Vertices are one surface's, and indices count from its first.

std::vector<std::uint32_t> own_indices(const Mesh& mesh, const Surface& surface);

/// The groom's layout if it is not one of the model's own UV sets; else null.
std::shared_ptr<const MaskLayout> generated_layout(const SurfaceGroom* groom);

/// The painted mask at a point of the surface's nth triangle, 0..1; all 1 where there is none. Alpha 0 is shaved.
glm::vec4 painted_mask_at(const SurfaceGroom* groom, std::size_t triangle, const glm::vec3& weights);

/// One of the model's UV sets, for each index, moved by whole tiles so that its middle lies in 0..1.
std::vector<glm::vec2> corner_uvs(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices, int uv_set);

/// Triangles whose vertices are split wherever a layout is cut.
struct LayoutSplit {
    std::vector<std::uint32_t> sources;  ///< For each new vertex, the old one. The old ones come first, in order.
    std::vector<glm::vec2> uvs;          ///< For each new vertex.
    std::vector<std::uint32_t> indices;
};
LayoutSplit split_along_layout(std::size_t vertex_count, std::span<const std::uint32_t> indices,
                               const MaskLayout& layout);

/// Splits the coat's vertices likewise, and gives the place of each in the layout.
std::vector<glm::vec2> cut_along_layout(CoatMesh& coat, const MaskLayout& layout);

/// A preset's mask, which lies in the model's `uv_set`, redrawn in a groom's layout and at least as large as its mask.
Image mask_in_layout(const Image& mask, int uv_set, std::span<const Vertex> vertices,
                     std::span<const std::uint32_t> indices, const SurfaceGroom& groom);

/// Sets the rows from `first_row` up to `end_row` of `product`, which is the size of `base`, to `base` times `painted`.
void multiply_masks(const Image& base, const Image& painted, int first_row, int end_row, Image& product);

}  // namespace floof
