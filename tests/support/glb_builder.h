#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.h"
#include "core/json_file.h"

namespace floof::test {

/// Empty lists are left out of the file.
struct Geometry {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<std::uint32_t> indices;
};

/// A unit square at the origin, facing +Z, with the image upright on it.
Geometry card(int steps = 8);

/// Radius 0.5, at the origin, with a UV seam at the back.
Geometry sphere(int steps = 32);

/// Writes small GLB files. Node 0 holds the first mesh. `attribute`, `paint`, `morph` and the `bind`s act on the mesh
/// added last, and `texture` on its material.
class GlbBuilder {
public:
    explicit GlbBuilder(const Geometry& geometry, const std::string& material = "coat");

    /// Adds a mesh on a new root node. Meshes that name one material share it; a new one is matt and mid grey.
    GlbBuilder& mesh(const Geometry& geometry, const std::string& material);

    /// Adds a node, as a root if `parent` is -1, and returns its index.
    int node(const std::string& name, int parent = -1, const glm::vec3& translation = glm::vec3(0));

    GlbBuilder& paint(const glm::vec4& colour);
    GlbBuilder& texture(const Image& image);
    GlbBuilder& morph(const std::string& name, const glm::vec3& shift);
    GlbBuilder& morph(const std::string& name, const std::vector<glm::vec3>& shifts);

    /// Skins each vertex wholly to one node, so that it stays put while the nodes are where `node` put them.
    GlbBuilder& bind(int node);
    GlbBuilder& bind(const std::vector<int>& node_of_each_vertex);

    /// Sets any JSON, as in set("/extensions/VRM", R"({"humanoid": {}})"). "null" removes the key.
    GlbBuilder& set(const std::string& pointer, std::string_view json);

    /// Adds an accessor of `width` numbers a row, and returns its index.
    template <typename Number>
    int accessor(const std::vector<Number>& numbers, int width, bool normalized = false) {
        const int type = std::is_floating_point_v<Number> ? 5126 : 5121 + 2 * (sizeof(Number) / 2);
        return add_accessor({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)}, type,
                            numbers.size() / width, width, normalized);
    }
    GlbBuilder& attribute(const std::string& name, int accessor);

    /// Adds a buffer view, and returns its index.
    int view(std::string_view bytes);

    std::size_t vertex_count() const { return vertex_count_; }
    std::string bytes() const;
    std::filesystem::path save(const std::filesystem::path& path) const;

    GlbBuilder(const GlbBuilder&) = delete;
    GlbBuilder(GlbBuilder&&) = default;

private:
    template <glm::length_t kWidth>
    int vectors(const std::vector<glm::vec<kWidth, float>>& rows);
    int add_accessor(std::string_view bytes, int component_type, std::size_t count, int width, bool normalized);
    int add(const char* list, const Json& element);
    Json& primitive();

    std::shared_ptr<Json> root_;
    std::string binary_;
    std::vector<glm::vec3> node_places_;
    int mesh_node_ = 0;
    std::size_t vertex_count_ = 0;
};

}  // namespace floof::test
