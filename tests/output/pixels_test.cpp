#include "output/pixels.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "output/frame_style.h"
#include "output/image_pool.h"
#include "support/errors.h"
#include "support/folders.h"

namespace floof {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes at(const Image& image, int x, int y) {
    return {image.pixel(x, y), image.pixel(x, y) + 4};
}

Image with_dot(glm::ivec2 size, glm::ivec2 place, const Bytes& colour) {
    Image image = Image::blank(size.x, size.y);
    std::ranges::copy(colour, image.pixel(place.x, place.y));
    return image;
}

Image styled(std::string_view spec, const Image& image, std::optional<glm::ivec2> size = std::nullopt) {
    return *FrameStyle(parse_sink_spec(spec)).apply(std::make_shared<Image>(image), size);
}

TEST(FrameStyle, PremultipliesOnlyWhenAsked) {
    const Image fur{3, 1, {200, 100, 50, 255, 200, 100, 50, 128, 0, 0, 0, 0}};
    EXPECT_EQ(styled("%d.png", fur), fur);
    EXPECT_EQ(styled("%d.png,alpha=premultiplied", fur).rgba, (Bytes{200, 100, 50, 255, 100, 50, 25, 128, 0, 0, 0, 0}));
}

TEST(FrameStyle, BlendsWithAColourInLinearLight) {
    const Image white{3, 1, {255, 255, 255, 255, 255, 255, 255, 128, 0, 0, 0, 0}};
    EXPECT_EQ(styled("window,background=#00f", white).rgba,
              (Bytes{255, 255, 255, 255, 188, 188, 255, 255, 0, 0, 255, 255}));
}

TEST(FrameStyle, AColourOverItselfIsUnchanged) {
    for (int code = 0; code < 256; ++code) {
        const auto grey = static_cast<std::uint8_t>(code);
        Image image{1, 1, {grey, grey, grey, 77}};
        lay_over(image, {1, 1, {grey, grey, grey, 255}});
        EXPECT_EQ(image.rgba[0], code);
    }
}

TEST(FrameStyle, ABackgroundImageIsCroppedToFillAndNotStretched) {
    const test::ScratchFolder folder;
    const Bytes red = {255, 0, 0, 255};
    const Bytes blue = {0, 0, 255, 255};
    Image flag = Image::blank(12, 4);
    for (int index = 0; index < 48; ++index) {
        std::ranges::copy(index % 12 / 4 == 1 ? blue : red, flag.pixel(index % 12, index / 12));
    }
    save_png(flag, folder / "a,b.png");
    const Image shown = styled("window,background=" + (folder / "a,b.png").string(), Image::blank(16, 16));
    EXPECT_EQ(at(shown, 0, 0), blue);
    EXPECT_EQ(at(shown, 15, 15), blue);
    EXPECT_TRUE(
        test::fails_with([] { styled("window,background=gren", {}); }, {"gren", "neither a colour nor a file"}));
}

TEST(FrameStyle, ClearPixelsBesideTheFurTakeItsColourAndStayClear) {
    const Image sent = styled("x.webm", with_dot({9, 9}, {1, 4}, {200, 100, 50, 30}));
    EXPECT_EQ(at(sent, 1, 4), (Bytes{200, 100, 50, 30}));
    EXPECT_EQ(at(sent, 3, 6), (Bytes{200, 100, 50, 0}));
    EXPECT_EQ(at(sent, 8, 3), (Bytes{0, 0, 0, 0}));
}

TEST(FrameStyle, AFixedSizeKeepsTheShapeAndTheEdgeColour) {
    const Image sent =
        styled("%d.png", {2, 2, {0, 0, 0, 0, 255, 255, 255, 255, 0, 0, 0, 0, 255, 255, 255, 255}}, {{16, 8}});
    ASSERT_EQ(size_of(sent), glm::ivec2(16, 8));
    EXPECT_EQ(at(sent, 11, 4), (Bytes{255, 255, 255, 255}));
    EXPECT_EQ(at(sent, 12, 4)[3], 0);
    EXPECT_LT(at(sent, 7, 4)[3], 128);
    EXPECT_EQ(at(sent, 7, 4)[0], 255);
}

TEST(Pixels, TheVisiblePatchHoldsAllThatIsNotClear) {
    Image image = with_dot({8, 6}, {2, 4}, {1, 2, 3, 1});
    image.pixel(7, 1)[3] = 9;
    const std::vector<Patch> whole = visible_patches(image, 6);
    ASSERT_EQ(whole.size(), 1);
    EXPECT_EQ(whole[0].corner, glm::ivec2(2, 1));
    EXPECT_EQ(whole[0].size, glm::ivec2(6, 4));
    const std::vector<Patch> bands = visible_patches(image, 2);
    ASSERT_EQ(bands.size(), 2);
    EXPECT_EQ(bands[0].corner, glm::ivec2(7, 1));
    EXPECT_EQ(bands[1].corner, glm::ivec2(2, 4));
    EXPECT_EQ(bands[1].size, glm::ivec2(1));
    EXPECT_TRUE(visible_patches(Image::blank(4, 4), 3).empty());
}

TEST(ImagePool, UsesAnImagesMemoryAgainOnlyOnceItIsFree) {
    std::optional<ImagePool> pool(std::in_place);
    std::shared_ptr<Image> first = pool->take();
    *first = Image::blank(4, 4);
    const std::uint8_t* memory = first->rgba.data();
    const std::shared_ptr<Image> second = pool->take();
    EXPECT_TRUE(second->empty());
    first.reset();
    first = pool->take();
    EXPECT_EQ(first->rgba.data(), memory);
    pool.reset();
    EXPECT_EQ(first->width, 4);
}

}  // namespace
}  // namespace floof
