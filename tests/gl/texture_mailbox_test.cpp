#include "gl/texture_mailbox.h"

#include <thread>

#include "support/gl_test.h"

namespace floof::test {
namespace {

using TextureMailboxes = GlTest;

TEST_F(TextureMailboxes, GiveAnotherContextTheNewestPictureOnce) {
    TextureMailbox mailbox;
    std::vector<Image> taken;
    const auto take = [&] {
        mailbox.take([&](const gl::Texture& texture) {
            Image& image = taken.emplace_back(Image::blank(texture.size().x, texture.size().y));
            glGetTextureImage(texture.id(), 0, GL_RGBA, GL_UNSIGNED_BYTE, static_cast<GLsizei>(image.rgba.size()),
                              image.rgba.data());
        });
    };
    take();
    EXPECT_TRUE(taken.empty());

    const auto picture = [](int side) {
        return Image{side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side, side)};
    };
    const std::unique_ptr<HeadlessContext> other = HeadlessContext::sharing_with_current();
    for (const int last : {6, 11}) {
        std::thread([&] {
            other->make_current();
            for (int side = last - 4; side <= last; ++side) {
                mailbox.put(gl::Texture("picture", GL_RGBA8, picture(side)).id());
            }
            other->release();
        }).join();
        take();
        take();
    }
    EXPECT_EQ(taken, std::vector({picture(6), picture(11)}));
}

}  // namespace
}  // namespace floof::test
