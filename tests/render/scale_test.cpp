// Fur looks the same whatever the UVs, the picture's size and the avatar's.

#include "probe.h"

namespace floof::test {
namespace {

FLOOF_SUITE_FOR_BOTH_METHODS(Scale);

/// From 0, for hairs many pixels wide, to 1, for ones under a pixel; along x and along y.
glm::dvec2 fineness(const Image& picture, const Patch& patch) {
    return {grain(picture, patch, {1, 0}) / grain(picture, patch, {9, 0}),
            grain(picture, patch, {0, 1}) / grain(picture, patch, {0, 9})};
}

TEST_P(Scale, HairSizeFollowsDensityAndNotTheUvs) {
    const Geometry even = placed(card(16), 2);
    Geometry stretched = even;
    for (glm::vec2& uv : stretched.uvs) {
        uv = {uv.x * uv.x * uv.x * 4, uv.y / 8};
    }
    Geometry without_uvs = even;
    without_uvs.uvs.clear();

    const Material coat = hairy("length=0.1 density=15 opacity=1");
    Probe probe(even, GetParam(), 256);
    const double wanted = fineness(probe.draw(coat), {0.8F}).x;
    EXPECT_GT(fineness(probe.draw(with(coat, "density=25")), {0.8F}).x, 1.3 * wanted);
    for (const Geometry& geometry : {stretched, without_uvs}) {
        const Image picture = Probe(geometry, GetParam(), 256).draw(coat);
        for (const float x : {-0.5F, 0.5F}) {
            const glm::dvec2 found = fineness(picture, {0.4F, {x, 0}});
            EXPECT_NEAR(found.x, wanted, 0.15 * wanted);
            EXPECT_NEAR(found.y, wanted, 0.15 * wanted);
        }
    }
}

struct Look {
    double coverage = 0;
    double brightness = 0;
};

Look look_at_size(Probe& probe, int side) {
    probe.resize(side);
    const Image picture = probe.draw();
    return {coverage(picture), brightness(picture)};
}

TEST_P(Scale, ASmallViewKeepsTheCoatsOwnCoverageAndBrightness) {
    constexpr int kLarge = 384;
    constexpr int kSmall = 64;
    Probe probe(sphere(), GetParam());
    probe.settings.camera = front_camera(0.75F);
    for (const char* preset : {"fox", "lion", "sheep", "wet"}) {
        Material coat = load_material(preset);
        coat.reference_height = 0.5F;  // As on a head, which is half of an avatar or less.
        probe.renderer.set_material(0, coat);
        probe.settings.quality.fur = true;
        const Look large = look_at_size(probe, kLarge);
        const Look small = look_at_size(probe, kSmall);
        probe.settings.quality.fur = false;
        const double large_fringe = large.coverage - look_at_size(probe, kLarge).coverage;
        const double small_fringe = small.coverage - look_at_size(probe, kSmall).coverage;
        EXPECT_NEAR(small_fringe / large_fringe, 1, 0.1) << preset;
        EXPECT_NEAR(small.brightness / large.brightness, 1, 0.1) << preset;
    }
}

TEST_P(Scale, ASmallFoxNeitherShrinksNorDarkens) {
    Probe probe(load_avatar("fox"), GetParam(), 384);
    const Look large = look_at_size(probe, 384);
    for (const int side : {96, 32}) {
        const Look small = look_at_size(probe, side);
        EXPECT_NEAR(small.coverage / large.coverage, 1, 0.1) << side;
        EXPECT_NEAR(small.brightness / large.brightness, 1, 0.1) << side;
    }
}

TEST_P(Scale, AMaskOfSingleHairsKeepsItsBrightnessFromAfar) {
    Probe probe(card(), GetParam());
    probe.renderer.set_material(0, masked(plain("length=0.05"), speckled_mask(128)));
    EXPECT_NEAR(look_at_size(probe, 32).brightness / look_at_size(probe, 384).brightness, 1, 0.1);
}

/// How much pixels change under a third of a pixel's move, over how much they differ from their neighbours.
/// That is about a third for a well-filtered picture, and 1 for one that sparkles.
double sparkle(Probe& probe, const Material& coat) {
    constexpr Patch kMiddle{0.4F};
    probe.pose.nodes[0].translation.x = 0;
    const Image before = probe.draw(coat);
    probe.pose.nodes[0].translation.x = 2.0F / 3 / static_cast<float>(before.width);
    const Image after = probe.draw();
    glm::dvec2 sums(0);
    for_each_pixel(before, kMiddle, [&](glm::vec2, const std::uint8_t* pixel) {
        sums += glm::dvec2(std::pow(pixel[1] - after.rgba[pixel - before.rgba.data() + 1], 2), 1);
    });
    constexpr double kRounding = 0.5;
    return std::sqrt(sums.x / sums.y) / (grain(before, kMiddle) + kRounding);
}

TEST_P(Scale, ASmallAvatarDoesNotSparkle) {
    Probe probe(card(), GetParam(), 64);
    constexpr double kHalfway = 2.0 / 3;
    EXPECT_GT(sparkle(probe, masked(plain("mip_bias=-8"), speckled_mask(256))), kHalfway)
        << "an unfiltered mask should";
    EXPECT_LT(sparkle(probe, masked(plain(), speckled_mask(256))), kHalfway);
    for (const char* preset : {"fox", "wet", "hedgehog"}) {
        EXPECT_LT(sparkle(probe, load_material(preset)), kHalfway) << preset;
    }
}

TEST_P(Scale, PresetsSuitAnAvatarFiftyTimesLarger) {
    constexpr float kLarger = 50;
    Probe usual(sphere(), GetParam());
    Probe giant(placed(sphere(), kLarger), GetParam());
    giant.settings.camera.eye *= kLarger;
    usual.settings.time = giant.settings.time = 1;
    EXPECT_NEAR(giant.renderer.avatar_height(), kLarger, 0.01);
    for (const char* preset : {"default", "lion"}) {
        const PictureMatch match = match_pictures(usual.draw(load_material(preset)), giant.draw(load_material(preset)));
        EXPECT_LE(match.mean_error, 3) << preset;
        EXPECT_GE(match.outline_overlap, 0.98) << preset;
    }
}

}  // namespace
}  // namespace floof::test
