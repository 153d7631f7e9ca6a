// What the vertex colours and the mask mean.

#include "probe.h"

namespace floof::test {
namespace {

FLOOF_SUITE_FOR_BOTH_METHODS(Formula);

constexpr int kFineSide = 192;
constexpr float kPixelOrSo = 0.015F;

/// For a ball of radius 0.5. Tips are faint, so the last quarter may not show.
testing::AssertionResult stands(const Image& picture, float height) {
    const float seen = reach(picture) - 0.5F;
    return testing::AssertionResult(seen > 0.75F * height - kPixelOrSo && seen < height + kPixelOrSo)
           << "the coat is " << seen << " high, not " << height;
}

/// Which sides of a unit card the fur hangs over.
std::string overhang(const Image& picture) {
    std::string sides;
    for (const auto& [name, direction] : {std::pair{"left", -kRight}, {"right", kRight}, {"up", kUp}, {"down", -kUp}}) {
        const float beyond = reach(picture, direction) - 0.5F;
        sides += beyond > 0.06F ? name : beyond > 0.035F ? "(a little)" : "";
    }
    return sides;
}

Geometry mirrored_card() {
    Geometry geometry = card();
    for (glm::vec2& uv : geometry.uvs) {
        uv.x = 1 - uv.x;
    }
    return geometry;
}

TEST_P(Formula, LengthIsInModelUnits) {
    Probe probe(sphere(), GetParam(), kFineSide);
    for (const float length : {0.0F, 0.1F, 0.2F, 0.35F}) {
        EXPECT_TRUE(stands(probe.draw(plain(fmt::format("length={}", length))), length));
    }
}

TEST_P(Formula, VertexAlphaScalesTheLength) {
    for (const float alpha : {0.0F, 0.5F}) {
        Probe probe(GlbBuilder(sphere()).paint({0.5F, 0.5F, 1, alpha}), GetParam(), kFineSide);
        EXPECT_TRUE(stands(probe.draw(plain()), 0.2F * alpha));
    }
}

TEST_P(Formula, ColoursWithoutAlphaHaveFullLength) {
    GlbBuilder model(sphere());
    model.attribute("COLOR_0", model.accessor(std::vector(3 * model.vertex_count(), 0.5F), 3));
    EXPECT_TRUE(stands(Probe(model, GetParam(), kFineSide).draw(plain()), 0.2F));
}

TEST_P(Formula, MaskAlphaCutsTheLengthAndGreenThinsTheLayers) {
    Probe probe(sphere(), GetParam(), kFineSide);
    EXPECT_TRUE(stands(probe.draw(masked(plain(), {0, 255, 0, 128})), 0.1F));
    EXPECT_TRUE(stands(probe.draw(masked(plain(), {0, 255, 0, 0})), 0));
    EXPECT_TRUE(stands(probe.draw(masked(plain(), {0, 0, 0, 255})), 0));
    EXPECT_LT(coverage(probe.draw(masked(plain(), {0, 40, 0, 255}))), 0.97 * coverage(probe.draw(plain())));
}

TEST_P(Formula, AMaskBaresAPatternAndItsFinsToo) {
    Probe probe(sphere(), GetParam());
    const Image bare = probe.draw();
    EXPECT_LE(worst_change(probe.draw(masked(hairy("fins=on"), {0, 255, 0, 0})), bare), 1);
    EXPECT_LE(worst_change(probe.draw(masked(hairy("fins=on"), {0, 0, 0, 255})), bare), 1);
}

TEST_P(Formula, RedCombsAlongTheTangentAndGreenUpTheImage) {
    Probe red(GlbBuilder(card()).paint({1, 0.5F, 1, 1}), GetParam());
    EXPECT_EQ(overhang(red.draw(plain())), "right");
    EXPECT_EQ(overhang(red.draw(plain("direction_multiplier=-1"))), "left");
    EXPECT_EQ(overhang(red.draw(plain("direction_multiplier=0"))), "");
    EXPECT_EQ(overhang(red.draw(plain("vertex_color=tint"))), "");

    Probe green(GlbBuilder(card()).paint({0.5F, 1, 1, 1}), GetParam());
    EXPECT_EQ(overhang(green.draw(plain())), "up");
    EXPECT_EQ(overhang(green.draw(plain("flip_green=on"))), "down");
}

TEST_P(Formula, MirroredUvsMirrorOnlyTheTangent) {
    EXPECT_EQ(overhang(Probe(GlbBuilder(mirrored_card()).paint({1, 0.5F, 1, 1}), GetParam()).draw(plain())), "left");
    EXPECT_EQ(overhang(Probe(GlbBuilder(mirrored_card()).paint({0.5F, 1, 1, 1}), GetParam()).draw(plain())), "up");
}

TEST_P(Formula, WhiteIsUnpaintedAndSrgbCanBeUndone) {
    EXPECT_EQ(overhang(Probe(GlbBuilder(card()).paint(glm::vec4(1)), GetParam()).draw(plain())), "");
    Probe converted(GlbBuilder(card()).paint({0.214F, 0.214F, 1, 1}), GetParam());
    EXPECT_EQ(overhang(converted.draw(plain())), "leftdown");
    EXPECT_EQ(overhang(converted.draw(plain("comb_from_srgb=on"))), "");
}

TEST_P(Formula, VertexColoursTintOnlyWhenTheyAreNotAComb) {
    Probe probe(GlbBuilder(sphere()).paint({0.8F, 0.1F, 0.1F, 1}), GetParam());
    const auto redness = [&](std::string_view settings) {
        const glm::dvec3 mean = colour(probe.draw(plain(settings)));
        return mean.r - mean.b;
    };
    EXPECT_LT(redness("vertex_color=comb"), 10);
    EXPECT_GT(redness("vertex_color=tint"), 50);
    EXPECT_GT(redness("vertex_color=auto"), 50);
}

TEST_P(Formula, MaskRedPicksTheHighlightAndBlueScalesTheAnisotropicOne) {
    Probe probe(GlbBuilder(sphere()).paint({0.5F, 0, 1, 1}), GetParam());
    const auto shine = [&](int red, int blue, std::string_view settings = "") {
        return probe.draw(masked(plain(settings), glm::u8vec4(red, 255, blue, 255)));
    };
    EXPECT_GT(worst_change(shine(0, 255), shine(255, 255)), 4);
    EXPECT_GT(brightness(shine(255, 255)), brightness(shine(255, 0)) + 0.5);
    EXPECT_EQ(worst_change(shine(0, 255), shine(0, 0)), 0);
    for (const int red : {0, 255}) {
        EXPECT_GT(worst_change(shine(red, 255, "gloss=0.1"), shine(red, 255, "gloss=0.9")), 4) << red;
    }
}

TEST_P(Formula, OpacityDarkensRootsButNotBareSkin) {
    Probe probe(card(), GetParam());
    const auto middle = [&](const Material& material, std::string_view settings) {
        return brightness(probe.draw(with(material, settings)), {0.3F});
    };
    for (const Material& furred : {masked(plain(), speckled_mask(64)), hairy()}) {
        EXPECT_LT(middle(furred, "opacity=1"), middle(furred, "opacity=0") - 5);
    }
    const Material shaved = masked(plain(), {0, 255, 0, 0});
    EXPECT_EQ(middle(shaved, "opacity=1"), middle(shaved, "opacity=0"));
}

TEST_P(Formula, FewLayersShowAsSteps) {
    Probe probe(sphere(), GetParam());
    EXPECT_GT(worst_change(probe.draw(plain("layers=2")), probe.draw(plain())), 20);
}

TEST_P(Formula, ANegativeMipBiasKeepsDetail) {
    Probe probe(card(), GetParam());
    const Material speckled = masked(plain("opacity=1"), speckled_mask(512));
    EXPECT_GT(grain(probe.draw(with(speckled, "mip_bias=-3")), {0.3F}),
              2 * grain(probe.draw(with(speckled, "mip_bias=2")), {0.3F}));
}

TEST_P(Formula, TheMaskIsUprightInTheUvSetThatIsAskedFor) {
    const Geometry geometry = card();
    std::vector<float> upside_down;
    for (const glm::vec2& uv : geometry.uvs) {
        upside_down.insert(upside_down.end(), {uv.x, 1 - uv.y});
    }
    GlbBuilder model(geometry);
    Probe probe(model.attribute("TEXCOORD_1", model.accessor(upside_down, 2)), GetParam());
    const Material top_half =
        masked(plain("tip_color=#000000 root_color=#000000"),
               painted_image(64, [](glm::vec2 uv) { return glm::u8vec4(0, 255, 0, uv.y < 0.5F ? 255 : 0); }));
    const auto top_less_bottom = [](const Image& picture) {
        return brightness(picture, {0.1F, {0, 0.25F}}) - brightness(picture, {0.1F, {0, -0.25F}});
    };
    EXPECT_LT(top_less_bottom(probe.draw(top_half)), -80);
    EXPECT_GT(top_less_bottom(probe.draw(with(top_half, "mask_uv_set=1"))), 80);
}

TEST_P(Formula, TheBodyIsOpaqueAndTheBackgroundClear) {
    Probe probe(sphere(), GetParam());
    for (const Material& material : {Material(), plain(), hairy("fins=on")}) {
        const Image picture = probe.draw(material);
        EXPECT_EQ(coverage(picture, {0.47F}), 1);
        EXPECT_EQ(coverage(picture, {.inner = 0.75F}), 0);
    }
}

TEST_P(Formula, FaintTipsKeepTheirColour) {
    Probe probe(GlbBuilder(card()).paint({1, 0.5F, 1, 1}), GetParam(), kFineSide);
    for (const Material& material : {masked(plain("opacity=0"), {0, 20, 0, 255}), hairy("opacity=0")}) {
        const Image picture = probe.draw(material);
        const double body = colour(picture, {0.3F}).g;
        const auto faint = [](const std::uint8_t* pixel) { return pixel[3] >= kFaintestVisible && pixel[3] < 48; };
        EXPECT_GT(share_of(picture, {}, faint), 0);
        EXPECT_EQ(share_of(picture, {}, [&](auto pixel) { return faint(pixel) && pixel[1] < 0.8 * body; }), 0);
    }
}

}  // namespace
}  // namespace floof::test
