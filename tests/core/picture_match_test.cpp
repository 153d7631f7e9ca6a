#include "core/picture_match.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "support/errors.h"

namespace floof {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

/// 16x4 pixels, of which the first `columns` are filled.
Image strip(int columns, const Rgba& fill) {
    Image image = Image::blank(16, 4);
    for (int at = 0; at < 4 * columns; ++at) {
        std::ranges::copy(fill, image.pixel(at / 4, at % 4));
    }
    return image;
}

TEST(PictureMatch, TheMeanIsOfColourAndOverCoveredPixelsOnly) {
    const PictureMatch match = match_pictures(strip(4, {100, 100, 100, 255}), strip(4, {130, 100, 100, 255}));
    EXPECT_DOUBLE_EQ(match.mean_error, 10);
    EXPECT_DOUBLE_EQ(match.worst_error, 30);
    EXPECT_EQ(match.outline_overlap, 1);
}

TEST(PictureMatch, ColourCountsAsFarAsItShows) {
    const PictureMatch clear = match_pictures(strip(16, {255, 0, 0, 0}), strip(16, {0, 255, 0, 0}));
    EXPECT_EQ(clear.mean_error, 0);
    EXPECT_EQ(clear.outline_overlap, 1);
    EXPECT_NEAR(match_pictures(strip(4, {100, 100, 100, 51}), strip(4, {0, 0, 0, 51})).mean_error, 20, 1e-9);
    EXPECT_DOUBLE_EQ(match_pictures(strip(4, {0, 0, 0, 255}), strip(4, {0, 0, 0, 55})).worst_error, 200);
}

TEST(PictureMatch, DetailWithinABoxDoesNotCount) {
    Image speckled = strip(4, {100, 100, 100, 255});
    speckled.pixel(0, 0)[0] = 200;
    speckled.pixel(3, 3)[0] = 0;
    EXPECT_EQ(match_pictures(speckled, strip(4, {100, 100, 100, 255})).worst_error, 0);
}

TEST(PictureMatch, OutlinesAreComparedAtFullSizeAndHalfAlpha) {
    EXPECT_DOUBLE_EQ(match_pictures(strip(10, {0, 0, 0, 255}), strip(9, {0, 0, 0, 128})).outline_overlap, 0.9);
    EXPECT_EQ(match_pictures(strip(10, {0, 0, 0, 255}), strip(10, {0, 0, 0, 127})).outline_overlap, 0);
}

TEST(PictureMatch, PicturesOfTwoSizesAreRefused) {
    EXPECT_TRUE(test::fails_with([] { match_pictures(Image::blank(8, 4), Image::blank(4, 8)); }, {"8x4", "4x8"}));
}

}  // namespace
}  // namespace floof
