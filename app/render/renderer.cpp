#include "render/renderer.h"

#include "avatar/skinning.h"
#include "gl/objects.h"

namespace floof {

struct Renderer::State {
    gl::Texture picture;
    float height = 0;
};

Renderer::Renderer(const Avatar& avatar, const Pose& rest, std::span<const Material>, std::uint32_t)
    : state_(std::make_unique<State>()) {
    state_->height = posed_bounds(avatar, rest).size().y;
}

Renderer::~Renderer() = default;

void Renderer::set_material(std::size_t, const Material&) {}

void Renderer::draw(const Pose&, const FrameSettings& settings) {
    if (state_->picture.size() != glm::ivec2(settings.width, settings.height)) {
        state_->picture = gl::Texture("picture", GL_RGBA8, glm::ivec2(settings.width, settings.height));
    }
    glClearTexImage(picture(), 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
}

unsigned Renderer::picture() const {
    return state_->picture.id();
}

float Renderer::avatar_height() const {
    return state_->height;
}

std::vector<PassTime> Renderer::pass_times() const {
    return {};
}

}  // namespace floof
