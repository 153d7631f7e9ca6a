#include "render/touch/touched_coat.h"

#include <utility>

#include "gl/commands.h"
#include "render/skin/gpu_surface.h"
#include "render/touch/bindings.h"

namespace floof {

TouchedCoat::TouchedCoat(const FurContext& context)
    : context_(context), program_(context.shaders.get({"touch/touch.comp"})) {}

void TouchedCoat::press(const RenderFrame& frame) {
    pressed_.swap(pressed_before_);
    pressed_.clear();
    vertices_.clear();
    for (const GpuSurface& surface : context_.skins) {
        if (frame.touch != nullptr && frame.settings.quality.fur && surface.has_fur()) {
            pressed_.push_back(surface.index());
            vertices_.add(surface.index(), surface.geometry().vertex_count());
        }
    }
    if (!is_pressed()) {
        return;
    }
    TouchUniforms uniforms{.seconds = frame.touch->seconds};
    for (const MovedTouch& touch : frame.touch->touches) {
        uniforms.balls[uniforms.count] = {touch.centre, touch.radius};
        uniforms.paths[uniforms.count++] = {touch.path, touch.is_own_limb ? 1 : 0};
    }
    uniforms_.write(&uniforms, sizeof uniforms);
    uniforms_.bind_uniforms(glsl::KIND_BLOCK);

    const JoinedSurfaces& joined = *context_.joined;
    const bool has_moved = std::exchange(layout_, joined.layout()) != layout_;
    marks_.reserve(2 * joined.vertex_count() * sizeof(glm::vec4));
    joined.posed.bind_for_updating(glsl::TOUCHED_POSED_IMAGE);
    marks_.bind_for_updating(glsl::MARKS_IMAGE);
    glProgramUniform1i(program_.id(), glsl::MARKS_ARE_NEW_LOCATION,
                       frame.touch->is_first || has_moved || pressed_ != pressed_before_ ? 1 : 0);
    vertices_.run(program_);
    gl::barrier(kPosedUses);
}

}  // namespace floof
