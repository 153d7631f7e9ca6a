#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "avatar/avatar.h"
#include "avatar/surface_groom.h"
#include "fur/grooming/triangle_tree.h"
#include "fur/welded_mesh.h"
#include "material/material.h"

namespace floof {

/// The axes that a posed vertex's comb is measured along.
struct CombFrame {
    explicit CombFrame(const Vertex& vertex);

    glm::vec3 to_scene(const glm::vec2& comb) const { return comb.x * tangent + comb.y * binormal; }
    glm::vec2 to_comb(const glm::vec3& lean) const { return {glm::dot(lean, tangent), glm::dot(lean, binormal)}; }

    glm::vec3 tangent;
    glm::vec3 binormal;
};

/// A connected piece of the model.
struct Island {
    Bounds bounds;
    float area = 0;
    std::uint32_t figure = 0;
};

/// Islands that belong together. Most files hold one figure; some hold several side by side.
struct Figure {
    Bounds bounds;
    float middle = 0;  ///< The x of its plane of symmetry.
};

/// A whole avatar in its file's pose, joined across seams and surfaces. All grooming is worked out on this, so it
/// depends on neither the UVs nor the pose. Vertices and triangles are numbered as in the avatar's mesh.
struct Skin {
    /// The avatar must outlive it.
    explicit Skin(const Avatar& model);

    std::size_t surface_of(std::uint32_t triangle) const;
    std::span<const Vertex> vertices_of(std::size_t surface) const;
    /// Counting from the surface's first vertex.
    std::vector<std::uint32_t> indices_of(std::size_t surface) const;

    std::uint32_t corner(std::uint32_t triangle, int which) const { return avatar.mesh.indices[3 * triangle + which]; }
    const Figure& figure_of(std::uint32_t vertex) const { return figures[islands[island_of_vertex[vertex]].figure]; }

    /// Blends what `of_vertex` gives for a triangle's corners.
    template <typename OfVertex>
    auto blend(const SkinPoint& point, const OfVertex& of_vertex) const {
        return of_vertex(corner(point.triangle, 0)) * point.weights.x +
               of_vertex(corner(point.triangle, 1)) * point.weights.y +
               of_vertex(corner(point.triangle, 2)) * point.weights.z;
    }
    glm::vec3 position(const SkinPoint& point) const {
        return blend(point, [&](std::uint32_t vertex) { return rest[vertex].position; });
    }
    glm::vec3 normal(const SkinPoint& point) const {
        return normalize_or(blend(point, [&](std::uint32_t vertex) { return rest[vertex].fur_normal; }), {0, 0, 1});
    }
    glm::vec2 uv(const SkinPoint& point, int set) const {
        return blend(point, [&](std::uint32_t vertex) { return rest[vertex].uv[set]; });
    }

    /// The model's own colour there, roughly sRGB, with its alpha.
    glm::vec4 colour(const SkinPoint& point) const;

    /// False where the model is cut out or clear.
    bool is_solid(const SkinPoint& point) const;

    /// A surface's points as they are drawn, whether or not they were painted.
    std::vector<GroomPoint> points_of(std::size_t surface, const Material& material, const SurfaceGroom* groom) const;

    const Avatar& avatar;
    std::vector<Vertex> rest;
    WeldedMesh welded;
    TriangleTree tree;
    std::vector<glm::vec3> tints;    ///< For each vertex; white unless the vertex colours look like paint.
    std::vector<bool> on_open_edge;  ///< For each point of `welded`.
    std::vector<std::uint32_t> island_of_vertex;
    std::vector<Island> islands;
    std::vector<Figure> figures;
    Bounds bounds;
    float size = 1;  ///< The diagonal of the bounds; never 0.
};

}  // namespace floof
