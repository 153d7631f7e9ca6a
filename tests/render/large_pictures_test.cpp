#include "core/working_copy.h"
#include "probe.h"
#include "render/compressed_texture.h"
#include "render/surface_textures.h"
#include "support/large_picture.h"

namespace floof::test {
namespace {

using LargePictures = GlTest;
using CompressedTexture = GlTest;

Image level_of(const gl::Texture& texture, int level) {
    const glm::ivec2 size = glm::max(texture.size() >> level, 1);
    Image image = Image::blank(size.x, size.y);
    glGetTextureImage(texture.id(), level, GL_RGBA, GL_UNSIGNED_BYTE, static_cast<GLsizei>(image.rgba.size()),
                      image.rgba.data());
    return image;
}

bool is_compressed(const gl::Texture& texture) {
    GLint compressed = 0;
    glGetTextureLevelParameteriv(texture.id(), 0, GL_TEXTURE_COMPRESSED, &compressed);
    return compressed != 0;
}

int worst_difference(const Image& one, const Image& other) {
    int worst = 0;
    for (std::size_t at = 0; at < one.rgba.size(); ++at) {
        worst = std::max(worst, std::abs(one.rgba[at] - other.rgba.at(at)));
    }
    return worst;
}

TEST_F(CompressedTexture, HoldsThePictureAndEveryLevelOfItInLinearLight) {
    const Image smooth = painted_image(300, [](glm::vec2 at) { return glm::u8vec4(255 * at.x, 255 * at.y, 90, 255); });
    ASSERT_TRUE(can_compress({300, 300}));
    EXPECT_FALSE(can_compress({300, 301}));
    EXPECT_LE(worst_difference(level_of(compressed_texture(smooth), 0), smooth), 8);

    const gl::Texture stripes = compressed_texture(striped_large_picture(20, 12));
    for (const int level : {1, 2, 3, 4}) {
        EXPECT_NEAR(level_of(stripes, level).rgba[1], 188, 3) << level;
    }
}

TEST_F(LargePictures, AreUploadedWholeAndOnlySolidColoursAmongSeveralAreCompressed) {
    Image whole = striped_large_picture(4096, 4096);
    whole.rgba[3] = 0;
    const Image copy = decode_working_copy(encode_png(whole), "stripes");
    ASSERT_LT(held_bytes(copy), whole.rgba.size() / 10);
    const auto uploaded = [&](std::size_t count, const Appearance& look) {
        const std::vector<Image> images(count, copy);
        std::vector<UploadedPicture> uploads(count);
        return TextureUploader(images, uploads).upload(look);
    };
    Appearance look;
    look.base_texture = look.normal_texture = TextureUse();
    EXPECT_TRUE(level_of(*uploaded(1, look).in(TextureSlot::kBase), 0) == whole);

    const SurfaceTextures several = uploaded(2, look);
    EXPECT_TRUE(is_compressed(*several.in(TextureSlot::kBase)));
    EXPECT_EQ(several.in(TextureSlot::kBase)->size(), glm::ivec2(4096, 4096));
    EXPECT_FALSE(is_compressed(*several.in(TextureSlot::kNormal)));

    look.normal_texture.reset();
    look.alpha_mode = AlphaMode::kMask;
    const SurfaceTextures cut = uploaded(2, look);
    EXPECT_EQ(cut.least_alpha, 0) << "one clear texel counts";
    EXPECT_TRUE(level_of(*cut.in(TextureSlot::kBase), 0) == whole);
}

}  // namespace
}  // namespace floof::test
