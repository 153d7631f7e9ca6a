#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>
#include <memory>

#include "core/image.h"
#include "gl/premultiplier.h"
#include "gl/texture_mailbox.h"

namespace floof {

/// An image in the window's context, to be drawn by ImGui.
class GuiPicture {
public:
    /// Any alpha must be premultiplied.
    void set(const Image& image);
    /// From a texture with straight alpha, if there is a new one.
    void set(TextureMailbox& mailbox);

    /// Keeps the texture, which the frame under way may already have drawn with.
    void clear() { empty_ = true; }

    bool empty() const { return empty_; }
    glm::vec2 size() const { return texture_.size(); }

    /// The largest size of its own shape that fits in `room`.
    glm::vec2 fitted(glm::vec2 room) const;

    void draw(glm::vec2 corner, glm::vec2 size, bool mirrored = false);

    /// Draws it as an item of the layout.
    void place(glm::vec2 room, bool mirrored = false);

private:
    void begin_picture(glm::ivec2 size);

    std::unique_ptr<Premultiplier> premultiplier_;
    gl::Framebuffer target_;  ///< For that, once it is needed.
    gl::Texture texture_;
    bool empty_ = true;
    bool mips_current_ = false;
};

}  // namespace floof
