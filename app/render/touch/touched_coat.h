#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <vector>

#include "fur/touch_marks.h"
#include "render/bindings.h"
#include "render/fur_kind.h"
#include "render/work_groups.h"

namespace floof {

static_assert(glsl::MOST_TOUCHES == kMostTouches);

/// Laid out as the Touches block of shaders/touch/touch.comp.
struct alignas(16) TouchUniforms {
    std::array<glm::vec4, kMostTouches> balls{};
    std::array<glm::vec4, kMostTouches> paths{};
    int count = 0;
    float seconds = 0;
};

/// The marks that touches leave in a model's fur. They take no room until it is first touched.
class TouchedCoat {
public:
    explicit TouchedCoat(const FurContext& context);

    /// Changes the posed vertices, if the frame has touches. The joined buffers must be bound.
    void press(const RenderFrame& frame);

    /// Whether the marks are of this frame.
    bool is_pressed() const { return !pressed_.empty(); }
    /// shaders/touch/touch.comp gives the layout.
    const gl::TexelBuffer& marks() const { return marks_; }

private:
    const FurContext& context_;
    const gl::Program& program_;
    gl::Buffer uniforms_ = gl::Buffer::writable("touches", sizeof(TouchUniforms));
    gl::GrowingBuffer marks_{"touch marks", GL_RGBA32F};
    WorkGroups vertices_;

    /// What the marks are of.
    std::vector<std::size_t> pressed_;
    std::vector<std::size_t> pressed_before_;
    std::size_t layout_ = 0;
};

}  // namespace floof
