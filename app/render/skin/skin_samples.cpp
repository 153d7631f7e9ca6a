#include "render/skin/skin_samples.h"

#include <algorithm>
#include <utility>

#include "render/skin/bindings.h"

namespace floof {
namespace {

/// Up to 2560x1440 is one band. Its height is even, so that derivatives pair the same rows as in a whole picture.
glm::ivec2 band_size(glm::ivec2 picture) {
    constexpr int kMostPixels = 1 << 22;
    return {picture.x, std::min(picture.y, kMostPixels / picture.x / 2 * 2)};
}

gl::Texture sample_texture(std::string_view label, GLenum format, glm::ivec2 picture) {
    return gl::Texture::multisampled(label, format, band_size(picture), glsl::SKIN_SAMPLES);
}

}  // namespace

SkinSamples::SkinSamples(ShaderLibrary& shaders, glm::ivec2 size)
    : shaders_(shaders),
      size_(size),
      resolve_colour_program_(shaders.get({"passes/fullscreen.vert", "skin/resolve_colour.frag"})),
      resolve_all_program_(shaders.get({"passes/fullscreen.vert", "skin/resolve_samples.frag"})),
      // As fine as the picture itself, at half the memory of 16 bits. The overlay is faint, and needs those.
      colour_(sample_texture("skin samples", GL_SRGB8_ALPHA8, size)),
      depth_(sample_texture("skin sample depth", GL_DEPTH24_STENCIL8, size)),
      skin_target_("skin samples", &colour_, &depth_) {}

void SkinSamples::provide(Needs needs) {
    if (needs.overlay && overlay_.id() == 0) {
        copy_program_ = &shaders_.get({"passes/fullscreen.vert", "passes/copy.frag"});
        overlay_ = sample_texture("overlay samples", GL_RGBA16, size_);
        overlay_target_ = gl::Framebuffer("overlay samples", &overlay_, &depth_);
        resolved_overlay_ = gl::Texture("overlay", GL_RGBA16, size_);
        resolved_overlay_target_ = gl::Framebuffer("overlay", &resolved_overlay_, nullptr);
    }
    if (needs.saved_depth && saved_depth_.id() == 0) {
        saved_depth_ = sample_texture("saved sample depth", GL_DEPTH24_STENCIL8, size_);
        saved_target_ = gl::Framebuffer("saved sample depth", nullptr, &saved_depth_);
    }
}

void SkinSamples::draw(const RenderFrame& frame, const glm::ivec4& area, bool with_depth,
                       const std::function<void()>& draw_skin) {
    area_ = area;
    const int rows = colour_.size().y;
    const int top = area.y + area.w;
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_FRAMEBUFFER_SRGB);
    for (int first_row = area.y / rows * rows; first_row < top; first_row += rows) {
        const int bottom = std::max(first_row, area.y);
        const int height = std::min(first_row + rows, top) - bottom;
        has_overlay_ = false;
        glScissor(area.x, bottom - first_row, area.z, height);
        begin_band(frame, first_row);
        draw_skin();
        glScissor(area.x, bottom, area.z, height);
        resolve_band(frame.target, with_depth, first_row);
    }
    glDisable(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_SCISSOR_TEST);
}

void SkinSamples::begin_band(const RenderFrame& frame, int first_row) const {
    draw_solid();
    glViewport(0, -first_row, frame.target.drawn_size().x, frame.target.drawn_size().y);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    if (frame.in_host) {
        frame.target.skin_depth().bind(glsl::SKIN_DEPTH_UNIT);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        run_pass(shaders_.get({"passes/fullscreen.vert", "skin/spread_depth.frag"}), first_row);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
}

void SkinSamples::run_pass(const gl::Program& program, int first_row) const {
    glProgramUniform1i(program.id(), glsl::FIRST_ROW_LOCATION, first_row);
    screen_pass_.draw(program);
}

void SkinSamples::draw_solid() const {
    glBindFramebuffer(GL_FRAMEBUFFER, skin_target_.id());  // The viewport stays as the band has it.
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void SkinSamples::draw_blended() const {
    glBindFramebuffer(GL_FRAMEBUFFER, skin_target_.id());
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void SkinSamples::draw_under_overlay() {
    glBindFramebuffer(GL_FRAMEBUFFER, overlay_target_.id());
    if (!std::exchange(has_overlay_, true)) {
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
}

void SkinSamples::copy_depth(const gl::Framebuffer& from, const gl::Framebuffer& to) const {
    const glm::ivec2 band = depth_.size();
    glBlitNamedFramebuffer(from.id(), to.id(), 0, 0, band.x, band.y, 0, 0, band.x, band.y, GL_DEPTH_BUFFER_BIT,
                           GL_NEAREST);
}

void SkinSamples::save_depth() const {
    copy_depth(skin_target_, saved_target_);
}

void SkinSamples::restore_depth() const {
    copy_depth(saved_target_, skin_target_);
}

void SkinSamples::resolve_band(const SceneTarget& target, bool with_depth, int first_row) const {
    glDisable(GL_BLEND);
    if (has_overlay_) {
        resolved_overlay_target_.bind();
        overlay_.bind(glsl::SOURCE_UNIT);
        run_pass(resolve_colour_program_, first_row);
    }
    target.begin_skin(with_depth);
    glDepthFunc(GL_ALWAYS);
    colour_.bind(glsl::SOURCE_UNIT);
    depth_.bind(glsl::SKIN_DEPTH_UNIT);
    run_pass(with_depth ? resolve_all_program_ : resolve_colour_program_, first_row);
    glDepthFunc(GL_LEQUAL);
}

void SkinSamples::blend_overlay() const {
    if (!has_overlay_) {
        return;
    }
    glEnable(GL_SCISSOR_TEST);
    glScissor(area_.x, area_.y, area_.z, area_.w);
    glDisable(GL_DEPTH_TEST);
    resolved_overlay_.bind(glsl::SOURCE_UNIT);
    screen_pass_.draw(*copy_program_);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_SCISSOR_TEST);
}

}  // namespace floof
