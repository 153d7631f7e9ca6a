#include "gl/premultiplier.h"

namespace floof {

namespace shared_bindings {
#include "shaders/common/bindings.glsl"
}

void Premultiplier::copy(const gl::Texture& straight, const gl::Framebuffer& target) const {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    target.bind();
    straight.bind(shared_bindings::SOURCE_UNIT);
    program_.use();
    no_attributes_.bind();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace floof
