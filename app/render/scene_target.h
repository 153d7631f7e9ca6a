#pragma once

#include "render/screen_pass.h"
#include "render/shader_library.h"

namespace floof {

/// Where a frame is blended, in linear light with premultiplied alpha, and the picture that is made from it.
class SceneTarget {
public:
    explicit SceneTarget(glm::ivec2 size);

    glm::ivec2 size() const { return picture_.size(); }
    GLuint picture() const { return picture_.id(); }

    /// Clears the scene and makes a corner of it, `drawn_size` large, the target.
    void begin(glm::ivec2 drawn_size) const;

    /// Fills the picture from that corner.
    void resolve(glm::ivec2 drawn_size, ShaderLibrary& shaders) const;

private:
    gl::Texture colour_;
    gl::Texture depth_;
    gl::Texture picture_;
    gl::Framebuffer scene_target_;
    gl::Framebuffer picture_target_;
    gl::Texture ms_colour_;
    gl::Texture ms_depth_;
    gl::Framebuffer ms_target_;
    ScreenPass screen_pass_;
};

}  // namespace floof
