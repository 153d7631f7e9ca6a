#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <string>
#include <vector>

namespace floof {

/// In bind space: skinning takes it to the scene.
struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0, 0, 1};
    /// The normal that fur grows along. Vertices at one position share it, so hard edges and seams leave no gap.
    glm::vec3 fur_normal{0, 0, 1};
    /// Follows +u. The binormal, cross(normal, xyz) * w, points up in the texture image.
    glm::vec4 tangent{1, 0, 0, 1};
    std::array<glm::vec2, 2> uv{};  ///< (0, 0) is the image's top left.
    glm::vec4 colour{1};            ///< As the file has it; white, with alpha 1, where it has none.
    /// This vertex's range of Mesh::influences: at least one, with weights that sum to 1.
    std::uint32_t first_influence = 0;
    std::uint32_t influence_count = 0;
};

struct Influence {
    std::uint32_t joint = 0;  ///< Index into Skeleton::joints.
    float weight = 1;
};

/// What a morph adds to one vertex at full weight.
struct MorphDelta {
    std::uint32_t vertex = 0;
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec3 fur_normal{0};
    glm::vec3 tangent{0};
};

struct Morph {
    std::string name;
    float rest_weight = 0;
    std::vector<MorphDelta> deltas;  ///< Only the vertices that change, in rising order.
};

/// All of an avatar's geometry. Front faces wind counter-clockwise in the scene, at rest.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Influence> influences;
    std::vector<Morph> morphs;
};

}  // namespace floof
