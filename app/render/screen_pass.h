#pragma once

#include "gl/program.h"

namespace floof {

/// Runs a fragment shader over the whole of a target.
class ScreenPass {
public:
    /// `source` is bound to unit 0.
    void run(const gl::Program& program, const gl::Texture& source, const gl::Framebuffer& target) const {
        glDisable(GL_DEPTH_TEST);
        glDisable(GL_BLEND);
        glDisable(GL_CULL_FACE);
        target.bind();
        source.bind(0);
        program.use();
        no_attributes_.bind();
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

private:
    gl::VertexArray no_attributes_{"screen pass"};
};

}  // namespace floof
