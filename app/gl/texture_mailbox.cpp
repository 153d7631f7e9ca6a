#include "gl/texture_mailbox.h"

#include <utility>

namespace floof {

void TextureMailbox::put(unsigned picture) {
    const glm::ivec2 size = gl::Texture::size_of(picture);
    written_->last_use.hold_back_gpu();
    if (written_->texture.size() != size) {
        written_->texture = gl::Texture("picture for the window", GL_RGBA8, size);
    }
    glCopyImageSubData(picture, GL_TEXTURE_2D, 0, 0, 0, 0, written_->texture.id(), GL_TEXTURE_2D, 0, 0, 0, 0, size.x,
                       size.y, 1);
    written_->last_use.set();
    const std::lock_guard lock(mutex_);
    std::swap(written_, newest_);
    has_news_ = true;
}

void TextureMailbox::take(const std::function<void(const gl::Texture&)>& use) {
    {
        const std::lock_guard lock(mutex_);
        if (!std::exchange(has_news_, false)) {
            return;
        }
        std::swap(read_, newest_);
    }
    read_->last_use.hold_back_gpu();
    use(read_->texture);
    read_->last_use.set();
}

}  // namespace floof
