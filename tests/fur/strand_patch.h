#pragma once

#include <glm/gtc/matrix_transform.hpp>

#include "fur/strands/growth.h"
#include "support/glb_builder.h"

namespace floof::test {

/// A surface on one joint, with all that growing strands on it takes.
struct StrandPatch {
    explicit StrandPatch(const Geometry& shape) : indices(shape.indices), groom(shape.positions.size()) {
        for (std::size_t index = 0; index < shape.positions.size(); ++index) {
            const glm::vec3 normal = shape.normals[index];
            const glm::vec3 tangent = std::abs(normal.y) < 0.999F ? glm::cross({0, 1, 0}, normal) : glm::vec3(1, 0, 0);
            vertices.push_back({.position = shape.positions[index],
                                .normal = normal,
                                .fur_normal = normal,
                                .tangent = {glm::normalize(tangent), 1},
                                .uv = {shape.uvs[index]},
                                .influence_count = 1});
        }
    }

    StrandSkin skin() const { return {vertices, vertices, indices, influences}; }
    StrandField field() const { return {skin(), density_map, height_map, groom}; }
    StrandGrowth grow(float density, float guide_density = 1, std::uint32_t seed = 1) const {
        return grow_strands(field(), {density, guide_density, 5, seed});
    }

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Influence> influences{{}};
    std::vector<GroomVertex> groom;
    GreyMap density_map;
    GreyMap height_map;
};

inline GreyMap two_greys(std::uint8_t left, std::uint8_t right) {
    Image image = Image::blank(64, 4);
    for (int at = 0; at < image.width * image.height; ++at) {
        std::uint8_t* pixel = image.pixel(at % image.width, at / image.width);
        std::fill_n(pixel, 3, at % image.width < image.width / 2 ? left : right);
        pixel[3] = 255;
    }
    return GreyMap(std::make_shared<const Image>(std::move(image)));
}

}  // namespace floof::test
