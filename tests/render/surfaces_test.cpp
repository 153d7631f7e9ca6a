// What the model's own materials do to skin and fur.

#include "probe.h"

namespace floof::test {
namespace {

FLOOF_SUITE_FOR_BOTH_METHODS(Surfaces);

constexpr Patch kLeftHalf{0.1F, {-0.25F, 0}};
constexpr Patch kRightHalf{0.1F, {0.25F, 0}};

/// A card that is red on the left and blue on the right.
GlbBuilder two_tone_card(int left_alpha, int right_alpha, std::string_view alpha_mode) {
    GlbBuilder model(card());
    model.texture(painted_image(64, [&](glm::vec2 uv) {
        return uv.x < 0.5F ? glm::u8vec4(200, 40, 40, left_alpha) : glm::u8vec4(40, 40, 200, right_alpha);
    }));
    model.set("/materials/0/alphaMode", fmt::format("\"{}\"", alpha_mode));
    return model;
}

TEST_P(Surfaces, EachHasItsOwnMaterial) {
    GlbBuilder model(placed(sphere(), 0.5F, {-0.5F, 0, 0}));
    Probe probe(model.mesh(placed(sphere(), 0.5F, {0.5F, 0, 0}), "other"), GetParam());
    probe.renderer.set_material(1, plain("length=0.1 tint=#00ff00"));
    EXPECT_NEAR(reach(probe.draw(), -kRight), 0.75F, 0.02F);
    const Image picture = probe.draw(plain("tint=#ff0000"));
    EXPECT_NEAR(reach(picture, -kRight), 0.95F, 0.02F);
    EXPECT_NEAR(reach(picture, kRight), 0.85F, 0.02F);
    const glm::dvec3 left = colour(picture, {0.2F, {-0.5F, 0}});
    const glm::dvec3 right = colour(picture, {0.2F, {0.5F, 0}});
    EXPECT_GT(left.r, left.g + 40);
    EXPECT_GT(right.g, right.r + 40);
}

TEST_P(Surfaces, ANearerCoatHidesAFurtherOneInEitherOrder) {
    for (const float first_depth : {-1.0F, 1.0F}) {
        GlbBuilder model(placed(sphere(), 0.8F, {0, 0, first_depth}));
        Probe probe(model.mesh(placed(sphere(), 0.8F, {0, 0, -first_depth}), "other"), GetParam());
        probe.renderer.set_material(first_depth > 0 ? 0 : 1, plain("tint=#ff0000 specular=0"));
        probe.renderer.set_material(first_depth > 0 ? 1 : 0, plain("tint=#00ff00 specular=0 length=0.4"));
        EXPECT_LT(colour(probe.draw(), {0.55F}).g, 3) << first_depth;
    }
}

TEST_P(Surfaces, FurTakesTheTexturesColourAndOpaqueIgnoresItsAlpha) {
    Probe probe(two_tone_card(255, 0, "OPAQUE"), GetParam());
    for (const Material& material : {Material(), plain(), hairy()}) {
        const Image picture = probe.draw(material);
        EXPECT_GT(colour(picture, kLeftHalf).r, colour(picture, kLeftHalf).b + 60);
        EXPECT_GT(colour(picture, kRightHalf).b, colour(picture, kRightHalf).r + 60);
        EXPECT_EQ(coverage(picture, kRightHalf), 1);
    }
}

TEST_P(Surfaces, AnAlphaMaskCutsSkinAndFur) {
    Probe probe(two_tone_card(150, 100, "MASK"), GetParam());
    for (const Material& material : {Material(), hairy("fins=on")}) {
        const Image picture = probe.draw(material);
        EXPECT_EQ(coverage(picture, kLeftHalf), 1);
        EXPECT_EQ(coverage(picture, kRightHalf), 0);
    }
}

TEST_P(Surfaces, FurShowsThroughAHoleInAnotherCoat) {
    for (const char* mode : {"MASK", "BLEND"}) {
        GlbBuilder model = two_tone_card(255, 0, mode);
        Probe probe(model.mesh(placed(card(), 1, {0, 0, -1}), "behind"), GetParam());
        probe.renderer.set_material(1, plain("length=0.1 tip_color=#00ff00"));
        const glm::dvec3 past_bare_card = colour(probe.draw(), kRightHalf);
        EXPECT_GT(past_bare_card.g, past_bare_card.r + 60) << mode;
        EXPECT_TRUE(near(colour(probe.draw(plain()), kRightHalf), past_bare_card, 2)) << mode;
    }
}

TEST_P(Surfaces, BlendedSkinKeepsItsAlphaAndColour) {
    const Image solid = Probe(two_tone_card(255, 255, "BLEND"), GetParam()).draw();
    const Image faint = Probe(two_tone_card(255, 64, "BLEND"), GetParam()).draw();
    EXPECT_NEAR(coverage(faint, kRightHalf), 0.25, 0.01);
    EXPECT_TRUE(near(colour(faint, kRightHalf), colour(solid, kRightHalf), 2));
}

TEST_P(Surfaces, ABlendedSurfaceCoversTheFurBehindIt) {
    GlbBuilder model = two_tone_card(255, 128, "BLEND");
    Probe probe(model.mesh(placed(card(), 1, {0, 0, -1}), "behind"), GetParam());
    const glm::dvec3 over_skin = colour(probe.draw(), kLeftHalf);
    probe.renderer.set_material(1, plain("tint=#00ff00"));
    const Image over_fur = probe.draw();
    EXPECT_TRUE(near(colour(over_fur, kLeftHalf), over_skin, 2));
    EXPECT_GT(colour(over_fur, kRightHalf).b, 80);
    EXPECT_GT(colour(over_fur, kRightHalf).g, 60);
}

TEST_P(Surfaces, ASolidBodyExportedAsBlendedLooksOpaque) {
    GlbBuilder model(joined(placed(sphere(), 0.6F, {0, 0, 0.5F}), placed(sphere(), 1, {0.2F, 0, -0.5F})));
    Probe opaque(model, GetParam());
    Probe blended(model.set("/materials/0/alphaMode", R"("BLEND")"), GetParam());
    for (const Material& material : {Material(), masked(plain(), {0, 20, 0, 255})}) {
        EXPECT_LT(mean_change(blended.draw(material), opaque.draw(material)), 0.5);
    }
}

TEST_P(Surfaces, OnlyADoubleSidedOneShowsFromBehindAndIsLitThere) {
    for (const bool double_sided : {false, true}) {
        Probe probe(GlbBuilder(card()).set("/materials/0/doubleSided", double_sided ? "true" : "false"), GetParam());
        const Image front = probe.draw();
        orbit(probe.settings.camera, 180);
        const Image back = probe.draw();
        EXPECT_EQ(coverage(back, {0.4F}), double_sided ? 1 : 0);
        EXPECT_EQ(mean_change(back, front) < 1, double_sided);
    }
}

TEST_P(Surfaces, AnUnlitOneShowsItsOwnColourUnderAnyLight) {
    GlbBuilder model = two_tone_card(255, 255, "OPAQUE");
    Probe probe(model.set("/materials/0/extensions/KHR_materials_unlit", "{}"), GetParam());
    probe.settings.lighting = lighting_rig("neon");
    EXPECT_TRUE(near(colour(probe.draw(), kLeftHalf), {200, 40, 40}, 1.5F));
}

TEST_P(Surfaces, AMirroredNodeIsStillFurredOutside) {
    GlbBuilder model(sphere());
    const Image wanted = Probe(model, GetParam()).draw(plain());
    EXPECT_LT(mean_change(Probe(model.set("/nodes/0/scale", "[-1, 1, 1]"), GetParam()).draw(plain()), wanted), 1);
}

}  // namespace
}  // namespace floof::test
