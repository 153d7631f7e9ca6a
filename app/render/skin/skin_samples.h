#pragma once

#include <functional>

#include "render/fur_kind.h"

namespace floof {

/// The multisampled target of a model's skin. It is resolved before the fur is drawn, so that the many layers of fur
/// blend once a pixel. Bare see-through surfaces go to an overlay, which shares its depth and is blended after the fur.
///
/// Samples take much memory, so a large picture is drawn in bands of rows, which use the same samples in turn.
class SkinSamples {
public:
    /// What an avatar needs beyond one colour and one depth for each sample.
    struct Needs {
        bool overlay = false;
        bool saved_depth = false;
    };

    SkinSamples(ShaderLibrary& shaders, glm::ivec2 size);

    /// Makes what it lacks of them.
    void provide(Needs needs);

    glm::ivec2 size() const { return size_; }

    /// Calls `draw_skin` for each band of `area`, a corner and a size, with the cleared samples as its target, and
    /// averages them into the scene. Only `with_depth` fills in the scene's depth and edges too.
    void draw(const RenderFrame& frame, const glm::ivec4& area, bool with_depth,
              const std::function<void()>& draw_skin);

    /// Later in the frame, over the bound target.
    void blend_overlay() const;

    // These are for `draw_skin`.

    /// The target is the skin itself, with depth writes on and blending off.
    void draw_solid() const;
    /// The same target, but each draw blends over it and leaves the depth alone.
    void draw_blended() const;
    /// The target is the overlay, and each draw blends under what it holds.
    void draw_under_overlay();

    /// The stencil is left as it is.
    void save_depth() const;
    void restore_depth() const;

private:
    void begin_band(const RenderFrame& frame, int first_row) const;
    void resolve_band(const SceneTarget& target, bool with_depth, int first_row) const;
    void run_pass(const gl::Program& program, int first_row) const;
    void copy_depth(const gl::Framebuffer& from, const gl::Framebuffer& to) const;

    ShaderLibrary& shaders_;
    glm::ivec2 size_;
    const gl::Program& resolve_colour_program_;
    const gl::Program& resolve_all_program_;
    const gl::Program* copy_program_ = nullptr;
    gl::Texture colour_;
    gl::Texture depth_;
    gl::Texture overlay_;
    gl::Texture resolved_overlay_;  ///< Of the whole picture.
    gl::Texture saved_depth_;
    gl::Framebuffer skin_target_;
    gl::Framebuffer overlay_target_;
    gl::Framebuffer resolved_overlay_target_;
    gl::Framebuffer saved_target_;
    ScreenPass screen_pass_;

    /// Of the current frame.
    glm::ivec4 area_{0};
    bool has_overlay_ = false;
};

}  // namespace floof
