#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "fur/sprite/bake.h"
#include "fur/sprite/card_motion.h"
#include "gl/program.h"

namespace floof {

/// A bake on the GPU.
struct SpriteTextures {
    explicit SpriteTextures(const SpriteBake& bake);

    int layers;
    bool packed;
    std::map<GLuint, gl::Texture> by_unit;
};

/// Draws a card, with a drawing and its fur, into the current target. The Frame block must be bound.
class SpritePass {
public:
    explicit SpritePass(std::size_t vertex_count);

    struct Inputs {
        const std::vector<CardVertex>& vertices;
        const gl::Buffer& indices;
        std::size_t index_count;
        const gl::Texture& drawing;
        const SpriteTextures* fur;  ///< Null draws the drawing alone.
        const SpriteParams& params;
        glm::vec4 base_colour{1};
    };
    void draw(const Inputs& inputs);

private:
    const gl::Program& program(int layers, bool packed, bool additive);

    gl::Buffer vertices_;
    gl::Buffer uniforms_;
    gl::VertexArray vertex_array_{"sprite"};
    std::map<std::tuple<int, bool, bool>, gl::Program> programs_;
};

}  // namespace floof
