#include "render/scene_target.h"
#include <cstdlib>
namespace floof {

SceneTarget::SceneTarget(glm::ivec2 size)
    : colour_("scene", GL_RGBA16, size),
      depth_("scene depth", GL_DEPTH_COMPONENT32F, size),
      picture_("picture", GL_RGBA8, size),
      scene_target_("scene", &colour_, &depth_),
      picture_target_("picture", &picture_, nullptr) {
    if (getenv("MS")) {
        ms_colour_ = gl::Texture::multisampled("c", GL_RGBA16, size, 4);
        ms_depth_ = gl::Texture::multisampled("c", GL_DEPTH_COMPONENT32F, size, 4);
        ms_target_ = gl::Framebuffer("ms", &ms_colour_, &ms_depth_);
    }
}

void SceneTarget::begin(glm::ivec2 drawn_size) const {
    (ms_target_.id() ? ms_target_ : scene_target_).bind();
    glViewport(0, 0, drawn_size.x, drawn_size.y);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void SceneTarget::resolve(glm::ivec2 drawn_size, ShaderLibrary& shaders) const {
    if (ms_target_.id()) {
        glBlitNamedFramebuffer(ms_target_.id(), scene_target_.id(), 0, 0, drawn_size.x, drawn_size.y, 0, 0,
                               drawn_size.x, drawn_size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    const bool enlarged = drawn_size != size();
    const gl::Program& program = shaders.graphics("fullscreen.vert", "resolve.frag", enlarged ? kIsEnlarged : 0U);
    if (enlarged) {
        glProgramUniform2f(program.id(), 0, static_cast<float>(drawn_size.x), static_cast<float>(drawn_size.y));
    }
    screen_pass_.run(program, colour_, picture_target_);
}

}  // namespace floof
