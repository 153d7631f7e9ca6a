#include "gl/premultiplier.h"

namespace floof {

void Premultiplier::copy(const gl::Texture& straight, const gl::Framebuffer& target) const {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    target.bind();
    straight.bind(0);
    program_.use();
    no_attributes_.bind();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace floof
