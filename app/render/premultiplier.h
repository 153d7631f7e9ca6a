#pragma once

#include <memory>

#include "gl/objects.h"

namespace floof {

/// Copies a finished picture on the GPU, and multiplies its sRGB values by its alpha, as a window takes them.
class Premultiplier {
public:
    Premultiplier();
    ~Premultiplier();
    Premultiplier(const Premultiplier&) = delete;
    Premultiplier& operator=(const Premultiplier&) = delete;

    /// They must have one size. It leaves the window's framebuffer bound.
    void copy(const gl::Texture& straight, const gl::Framebuffer& target) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace floof
