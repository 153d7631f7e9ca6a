// The order in which blended surfaces cover each other.

#include "avatar/surface_look.h"
#include "probe.h"
#include "render/skin/triangle_order.h"
#include "support/host_gl_state.h"

namespace floof::test {
namespace {

using SeeThrough = GlTest;

/// An unlit, blended card.
struct Pane {
    glm::vec4 colour;
    float z = 0;
    int queue = 3000;
    bool writes_depth = false;
};

void make_blended(Appearance& appearance, const glm::vec4& colour) {
    appearance.base_colour = colour;
    appearance.alpha_mode = AlphaMode::kBlend;
    appearance.unlit = true;
    appearance.double_sided = true;
}

Avatar panes(const std::vector<Pane>& all) {
    GlbBuilder model(placed(card(1), 1, {0, 0, all[0].z}), "0");
    for (std::size_t index = 1; index < all.size(); ++index) {
        model.mesh(placed(card(static_cast<int>(index) + 1), 1, {0, 0, all[index].z}), std::to_string(index));
    }
    Avatar avatar = imported(model);
    for (std::size_t index = 0; index < all.size(); ++index) {
        Appearance& appearance = avatar.surfaces[index].appearance;
        make_blended(appearance, all[index].colour);
        appearance.render_queue = all[index].queue;
        appearance.writes_depth = all[index].writes_depth;
    }
    return avatar;
}

/// The premultiplied linear colour in the middle of the picture.
glm::vec3 middle_light(Probe& probe) {
    const Image picture = probe.draw();
    const glm::vec3 srgb = colour(picture, {0.2F}) / 255.0;
    return glm::pow((srgb + 0.055F) / 1.055F, glm::vec3(2.4F)) * static_cast<float>(coverage(picture, {0.2F}));
}

glm::vec3 light_through(const std::vector<Pane>& all) {
    Probe probe(panes(all), RenderMethod::kFast, 16);
    return middle_light(probe);
}

constexpr glm::vec4 kHalfRed{1, 0, 0, 0.5F};
constexpr glm::vec4 kHalfGreen{0, 1, 0, 0.5F};
constexpr glm::vec4 kSolidRed{1, 0, 0, 1};
constexpr glm::vec4 kSolidGreen{0, 1, 0, 1};
constexpr glm::vec3 kRedOverGreen{0.5F, 0.25F, 0};
constexpr glm::vec3 kGreenOverRed{0.25F, 0.5F, 0};
constexpr float kLightTolerance = 0.02F;

TEST_F(SeeThrough, TheNearerOfOneQueueIsOnTopAsPosedAndAsSeen) {
    Probe probe(panes({{kHalfRed, 0.2F}, {kHalfGreen, -0.2F}}), RenderMethod::kFast, 16);
    EXPECT_TRUE(near(middle_light(probe), kRedOverGreen, kLightTolerance));
    probe.pose.nodes.back().translation.z += 1;
    EXPECT_TRUE(near(middle_light(probe), kGreenOverRed, kLightTolerance));
    orbit(probe.settings.camera, 180);
    EXPECT_TRUE(near(middle_light(probe), kRedOverGreen, kLightTolerance));
}

TEST_F(SeeThrough, OneThatAMorphBringsForwardIsOnTop) {
    GlbBuilder model(card(1), "red");
    Avatar avatar =
        imported(model.mesh(placed(card(1), 1, {0, 0, -0.2F}), "green").morph("out", glm::vec3(0, 0, 0.4F)));
    make_blended(avatar.surfaces[0].appearance, kHalfRed);
    make_blended(avatar.surfaces[1].appearance, kHalfGreen);
    Probe probe(avatar, RenderMethod::kFast, 16);
    EXPECT_TRUE(near(middle_light(probe), kRedOverGreen, kLightTolerance));
    probe.pose.morph_weights.back() = 1;
    EXPECT_TRUE(near(middle_light(probe), kGreenOverRed, kLightTolerance));
}

TEST_F(SeeThrough, ALaterQueueIsOnTopFromBehindOrInTheSamePlaneEvenOfSolidParts) {
    for (const float z : {0.1F, 0.0F}) {
        EXPECT_TRUE(near(light_through({{kHalfGreen, 0, 3001}, {kHalfRed, z}}), kGreenOverRed, kLightTolerance));
        EXPECT_TRUE(near(light_through({{kHalfGreen, 0, 3001}, {kSolidRed, z}}), {0.5F, 0.5F, 0}, kLightTolerance));
    }
    EXPECT_TRUE(near(light_through({{kSolidGreen, 0, 3001}, {kSolidRed, 0.1F}, {kHalfRed, 0.2F}}), kSolidGreen,
                     kLightTolerance));
}

TEST_F(SeeThrough, OneThatWritesDepthHidesLaterQueuesBehindItButNotEarlierOnes) {
    EXPECT_TRUE(near(light_through({{kSolidRed, 0.1F, 2501, true}, {kSolidGreen}}), kSolidRed, kLightTolerance));
    const Pane lens{kHalfRed, 0.1F, 2501, true};
    EXPECT_TRUE(
        near(light_through({lens, {kSolidGreen}, {{0, 0, 1, 1}, -0.1F, 2500}}), {0.5F, 0, 0.5F}, kLightTolerance));
    EXPECT_TRUE(near(light_through({lens, {kHalfGreen, 0.2F}}), kGreenOverRed, kLightTolerance));
}

TEST_F(SeeThrough, FurShowsBehindOneThatWritesDepthAndNotBehindASolidOne) {
    Avatar avatar = panes({{kSolidGreen, -1}, {kHalfRed, 0, 2501, true}, {{0, 0, 1, 1}, 0.5F}});
    avatar.surfaces[0].appearance.alpha_mode = AlphaMode::kOpaque;
    Probe probe(avatar, RenderMethod::kFast, 16);
    probe.renderer.set_material(0, plain("root_color=#000000 specular=0"));
    EXPECT_TRUE(near(middle_light(probe), {0, 0, 1}, kLightTolerance));
    probe.renderer.set_look(2, {.hidden = true});
    const glm::vec3 through_lens = middle_light(probe);
    EXPECT_NEAR(through_lens.r, 0.5F, 0.05F);
    EXPECT_GT(through_lens.g, 0.3F);
}

TEST_F(SeeThrough, ASurfaceThatOverlapsItselfShowsItsNearSideOnTop) {
    GlbBuilder model(sphere(12));
    model.texture(painted_image(64, [](glm::vec2 uv) {
        return std::abs(uv.x - 0.5F) < 0.25F ? glm::u8vec4(255, 0, 0, 255) : glm::u8vec4(0, 255, 0, 255);
    }));
    Avatar avatar = imported(model);
    make_blended(avatar.surfaces[0].appearance, {1, 1, 1, 0.5F});
    Probe probe(avatar, RenderMethod::kFast, 32);
    EXPECT_TRUE(near(middle_light(probe), kRedOverGreen, kLightTolerance));
    orbit(probe.settings.camera, 180);
    EXPECT_TRUE(near(middle_light(probe), kGreenOverRed, kLightTolerance));
}

TEST_F(SeeThrough, ABallInsideAnotherLiesBetweenItsSides) {
    GlbBuilder model(placed(sphere(12), 2), "outer");
    Avatar avatar = imported(model.mesh(sphere(12), "inner"));
    make_blended(avatar.surfaces[0].appearance, kHalfRed);
    make_blended(avatar.surfaces[1].appearance, kHalfGreen);
    Probe probe(avatar, RenderMethod::kFast, 16);
    EXPECT_TRUE(near(middle_light(probe), {0.5F + 0.0625F, 0.25F + 0.125F, 0}, kLightTolerance));
}

TEST_F(SeeThrough, QueuesNeitherNeedNorDisturbAHostsStencilState) {
    Probe probe(panes({{kSolidGreen, 0, 3001}, {kSolidRed, 0.1F}}), RenderMethod::kFast, 16);
    const HostGlState host;
    const auto before = HostGlState::read();
    EXPECT_TRUE(near(middle_light(probe), kSolidGreen, kLightTolerance));
    EXPECT_EQ(HostGlState::read(), before);
}

TEST(InterleavedRuns, AreFewHoweverManyAlternateAndLoseNoTriangle) {
    std::vector<TriangleRun> runs(1000);
    for (std::uint32_t index = 0; index < runs.size(); ++index) {
        runs[index] = {index % 2, index / 2, 1, -static_cast<float>(index)};
    }
    std::vector<TriangleRun> draws = runs;
    interleave_runs(draws, 8);
    EXPECT_LE(draws.size(), 16U);
    EXPECT_GT(draws.size(), 8U);
    std::array<std::uint32_t, 2> drawn{};
    for (const TriangleRun& draw : draws) {
        EXPECT_EQ(draw.first, drawn[draw.surface]);
        drawn[draw.surface] += draw.count;
    }
    EXPECT_EQ(drawn, (std::array<std::uint32_t, 2>{500, 500}));
}

}  // namespace
}  // namespace floof::test
