#include "gl/objects.h"

#include <array>

#include "support/errors.h"
#include "support/gl_test.h"

namespace floof::gl {
namespace {

using GlObjects = test::GlTest;

std::vector<int> content(const Buffer& buffer, std::size_t count) {
    std::vector<int> numbers(count, -1);
    glGetNamedBufferSubData(buffer.id(), 0, static_cast<GLsizeiptr>(count * sizeof(int)), numbers.data());
    return numbers;
}

TEST_F(GlObjects, HaveOneOwnerAndAreCountedOnce) {
    const std::uint64_t before = objects_created();
    std::array<GLuint, 2> ids{};
    {
        Buffer first("first", 16);
        Buffer second("second", 16);
        ids = {first.id(), second.id()};
        Buffer heir(std::move(first));
        heir = std::move(second);
        EXPECT_EQ(heir.id(), ids[1]);
        EXPECT_TRUE(glIsBuffer(ids[1]));
    }
    EXPECT_FALSE(glIsBuffer(ids[0]) || glIsBuffer(ids[1]));
    EXPECT_EQ(objects_created(), before + 2);
}

TEST_F(GlObjects, OfEveryKindAreDeleted) {
    const Texture colour("colour", GL_RGBA8, glm::ivec2(4));
    const GLuint texture = Texture("texture", GL_RGBA8, glm::ivec2(4), 1, 3).id();
    const GLuint sampler = Sampler("sampler", colour, GL_NEAREST).id();
    const GLuint framebuffer = Framebuffer("framebuffer", &colour, nullptr).id();
    const GLuint vertex_array = VertexArray("vertex array").id();
    EXPECT_FALSE(glIsTexture(texture));
    EXPECT_FALSE(glIsSampler(sampler));
    EXPECT_FALSE(glIsFramebuffer(framebuffer));
    EXPECT_FALSE(glIsVertexArray(vertex_array));
}

TEST_F(GlObjects, CarryTheirLabelCutToWhatEveryDriverTakes) {
    const Buffer buffer(std::string(1000, 'x'), 4);
    GLsizei length = 0;
    glGetObjectLabel(GL_BUFFER, buffer.id(), 0, &length, nullptr);
    EXPECT_EQ(length, 255);
}

TEST_F(GlObjects, BuffersStartAsZerosAndMayBeEmpty) {
    const Buffer writable = Buffer::writable("writable", 3 * sizeof(int));
    writable.write(std::vector{7, 8});
    EXPECT_EQ(content(writable, 3), (std::vector{7, 8, 0}));
    EXPECT_EQ(content(Buffer("given", std::vector{1, 2}), 2), (std::vector{1, 2}));
    EXPECT_EQ(content(TexelBuffer(Buffer("empty", std::vector<int>()), GL_R32I), 1), std::vector{0});
}

TEST_F(GlObjects, AnImageIsAveragedInLinearLightOnlyIfItIsColour) {
    const Image black_and_white{2, 1, {0, 0, 0, 255, 255, 255, 255, 255}};
    const auto smallest_level = [&](GLenum format) {
        std::array<std::uint8_t, 4> texel{};
        glGetTextureImage(Texture("image", format, black_and_white).id(), 1, GL_RGBA, GL_UNSIGNED_BYTE, 4,
                          texel.data());
        return texel[0];
    };
    EXPECT_NEAR(smallest_level(GL_RGBA8), 128, 1);
    EXPECT_NEAR(smallest_level(GL_SRGB8_ALPHA8), 188, 2);
    EXPECT_EQ(Texture::full_levels({5, 256}), 9);
    EXPECT_EQ(Texture::full_levels({255, 1}), 8);
}

TEST_F(GlObjects, AFramebufferThatCannotBeDrawnToIsRefused) {
    const Texture depth("depth", GL_DEPTH_COMPONENT32F, glm::ivec2(6, 4));
    EXPECT_TRUE(test::fails_with([&] { Framebuffer("depth as colour", &depth, nullptr); }, {"6x4"}));
}

TEST_F(GlObjects, ErrorsAreHandedOverOnceAndDoNotPileUp) {
    for (int frame = 0; frame < 100; ++frame) {
        Buffer("read-only", 4).write(std::vector{1});
    }
    const std::size_t kept = take_errors().size();
    EXPECT_GT(kept, 0U);
    EXPECT_LT(kept, 100U);
}

}  // namespace
}  // namespace floof::gl
