#include "editor/ui/picture.h"

#include <algorithm>
#include <glm/common.hpp>
#include <utility>

namespace floof {

void GuiPicture::begin_picture(glm::ivec2 size) {
    if (size != texture_.size()) {
        target_ = {};
        texture_ = gl::Texture("editor picture", GL_RGBA8, size, gl::Texture::full_levels(size));
    }
    empty_ = false;
    mips_current_ = false;
}

void GuiPicture::set(const Image& image) {
    begin_picture({image.width, image.height});
    texture_.write(0, image);
}

void GuiPicture::set(TextureMailbox& mailbox) {
    mailbox.take([this](const gl::Texture& straight) {
        begin_picture(straight.size());
        if (!premultiplier_) {
            premultiplier_ = std::make_unique<Premultiplier>();
        }
        if (target_.id() == 0) {
            target_ = gl::Framebuffer("editor picture", &texture_, nullptr);
        }
        premultiplier_->copy(straight, target_);
    });
}

glm::vec2 GuiPicture::fitted(glm::vec2 room) const {
    return glm::max(glm::round(size() * std::min(room.x / size().x, room.y / size().y)), 1.0F);
}

void GuiPicture::draw(glm::vec2 corner, glm::vec2 size, bool mirrored) {
    // Mip levels cost much on a CPU, so they are made only for a picture that is shown at under half its size.
    const bool needs_mips = 2 * size.x < this->size().x;
    if (needs_mips && !std::exchange(mips_current_, true)) {
        glGenerateTextureMipmap(texture_.id());
    }
    texture_.set_filter(needs_mips ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR, GL_LINEAR);

    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddCallback([](const ImDrawList*, const ImDrawCmd*) { glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); },
                      nullptr);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui carries a texture's name in a pointer.
    list->AddImage(reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(texture_.id())), {corner.x, corner.y},
                   {corner.x + size.x, corner.y + size.y}, {mirrored ? 1.0F : 0.0F, 0}, {mirrored ? 0.0F : 1.0F, 1});
    list->AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(performance-no-int-to-ptr)
}

void GuiPicture::place(glm::vec2 room, bool mirrored) {
    const glm::vec2 shown = fitted(room);
    ImGui::Dummy({shown.x, shown.y});
    draw({ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y}, shown, mirrored);
}

}  // namespace floof
