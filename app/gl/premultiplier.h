#pragma once

#include "gl/program.h"

namespace floof {

/// Copies a finished picture on the GPU, and multiplies its sRGB values by its alpha, as a window takes them.
class Premultiplier {
public:
    /// They must have one size. It leaves the window's framebuffer bound.
    void copy(const gl::Texture& straight, const gl::Framebuffer& target) const;

private:
    gl::Program program_{{"passes/fullscreen.vert", "passes/premultiply.frag"}, ""};
    gl::VertexArray no_attributes_{"premultiplier"};
};

}  // namespace floof
