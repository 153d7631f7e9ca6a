#include "render/premultiplier.h"

#include "render/screen_pass.h"

namespace floof {

struct Premultiplier::State {
    gl::Program program{{"passes/fullscreen.vert", "passes/premultiply.frag"}, ""};
    ScreenPass pass;
};

Premultiplier::Premultiplier() : state_(std::make_unique<State>()) {}
Premultiplier::~Premultiplier() = default;

void Premultiplier::copy(const gl::Texture& straight, const gl::Framebuffer& target) const {
    state_->pass.run(state_->program, straight, target);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace floof
