#include "render/strands/strand_layers.h"

#include <array>

namespace floof {

StrandLayers::StrandLayers(const SceneTarget& target)
    : under_("under the shells", GL_RGBA16, target.size()),
      both_("over and under the shells", &target.colour(), &target.skin_depth()) {
    constexpr std::array<GLenum, 2> kBoth = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glNamedFramebufferTexture(both_.id(), GL_COLOR_ATTACHMENT1, under_.id(), 0);
    glNamedFramebufferDrawBuffers(both_.id(), kBoth.size(), kBoth.data());
}

void StrandLayers::set_skin_aside(const SceneTarget& target) const {
    glCopyImageSubData(target.colour().id(), GL_TEXTURE_2D, 0, 0, 0, 0, under_.id(), GL_TEXTURE_2D, 0, 0, 0, 0,
                       size().x, size().y, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void StrandLayers::begin_strands() const {
    glBindFramebuffer(GL_FRAMEBUFFER, both_.id());  // The viewport stays as the scene has it.
}

void StrandLayers::join(const SceneTarget& target, ShaderLibrary& shaders) const {
    target.begin_fins();
    glDisable(GL_DEPTH_TEST);
    glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    under_.bind(0);
    shaders.graphics("fullscreen.vert", "strand_underlay.frag").use();
    no_attributes_.bind();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
}

}  // namespace floof
