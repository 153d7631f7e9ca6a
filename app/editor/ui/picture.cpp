#include "editor/ui/picture.h"

#include <algorithm>
#include <glm/common.hpp>
#include <utility>

namespace floof {

void GuiPicture::set(const Image& image) {
    const glm::ivec2 size(image.width, image.height);
    if (size != texture_.size()) {
        texture_ = gl::Texture("editor picture", GL_RGBA8, size, gl::Texture::full_levels(size));
    }
    glTextureSubImage2D(texture_.id(), 0, 0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    empty_ = false;
    mips_current_ = false;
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
