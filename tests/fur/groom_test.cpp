#include "fur/groom.h"

#include "support/avatars.h"

namespace floof::test {
namespace {

std::vector<Vertex> coloured(std::initializer_list<glm::vec4> colours) {
    std::vector<Vertex> vertices;
    for (const glm::vec4& colour : colours) {
        vertices.push_back({.colour = colour});
    }
    return vertices;
}

/// The first vertex's comb, then its length.
glm::vec3 groom_of(std::initializer_list<glm::vec4> colours, const ShellParams& shell = {}) {
    const GroomVertex first = read_groom(coloured(colours), shell).front();
    return {first.comb, first.length};
}

TEST(Groom, RedAndGreenCombAndAlphaIsLength) {
    EXPECT_TRUE(near(groom_of({{1, 0.25F, 1, 0.5F}}), {1, -0.5F, 0.5F}));
    EXPECT_TRUE(near(groom_of({{1, 0.25F, 1, 0.5F}}, {.flip_green = true}), {1, 0.5F, 0.5F}));
    EXPECT_TRUE(near(groom_of({{7, -7, 1, 7}}), {1, -1, 1}));
    EXPECT_EQ(read_groom(coloured({{1, 0, 0, 1}}), {}).front().tint, glm::vec4(1));
}

TEST(Groom, UndoingSrgbLeavesAlphaAlone) {
    EXPECT_TRUE(near(groom_of({{0.214F, 1, 1, 0.214F}}, {.comb_from_srgb = true}), {0, 1, 0.214F}));
}

TEST(Groom, WhiteIsUnpaintedOnlyIfTheWholeSurfaceIs) {
    EXPECT_TRUE(near(groom_of({{1, 1, 1, 0.5F}, glm::vec4(1)}), {0, 0, 0.5F}));
    EXPECT_TRUE(near(groom_of({{1, 1, 1, 0.5F}}, {.vertex_color = "auto"}), {0, 0, 0.5F}));
    EXPECT_TRUE(near(groom_of({glm::vec4(1), {0.5F, 0.5F, 1, 1}}), {1, 1, 1}));
}

TEST(Groom, ATintNeitherCombsNorShortens) {
    const glm::vec4 paint(0.6F, 0.4F, 1, 0.5F);
    EXPECT_TRUE(near(groom_of({paint}, {.vertex_color = "tint"}), {0, 0, 1}));
    EXPECT_EQ(read_groom(coloured({paint}), {.vertex_color = "tint"}).front().tint, paint);
}

TEST(Groom, AutoTellsACombFromPaint) {
    const auto tints = [](std::initializer_list<glm::vec4> colours, ShellParams shell = {}) {
        shell.vertex_color = "auto";
        return read_groom(coloured(colours), shell).front().tint != glm::vec4(1);
    };
    EXPECT_FALSE(tints({{0.5F, 0.5F, 1, 1}}));
    EXPECT_FALSE(tints({{0.5F, 0.1F, 0.8F, 1}, {0.85F, 0.5F, 0.85F, 1}}));
    EXPECT_FALSE(tints({{1, 0.5F, 1, 1}}));
    EXPECT_FALSE(tints({{0.214F, 0.214F, 1, 1}}));
    EXPECT_FALSE(tints({{0.214F, 0.01F, 0.6F, 1}, {0.05F, 0.05F, 0.69F, 1}, {0.214F, 0.001F, 0.4F, 1}},
                       {.comb_from_srgb = true}));
    EXPECT_TRUE(tints({{0.8F, 0.3F, 0.05F, 1}, glm::vec4(1)})) << "a fox's markings";
    EXPECT_TRUE(tints({{0.8F, 0.8F, 0.8F, 1}, {0.75F, 0.75F, 0.75F, 1}})) << "baked occlusion";
    EXPECT_TRUE(tints({{0, 0, 1, 1}})) << "blue paint";
}

TEST(Groom, TheMiddleOfTheCoatFollowsTheFormula) {
    const std::vector<Vertex> vertices = {
        {.position = {1, 0, 0}, .tangent = {-1, 0, 0, -1}, .colour = {1, 1, 0, 0.5F}}};
    const ShellParams shell{.length = 4, .direction_multiplier = 2};
    EXPECT_TRUE(near(coat_middle(vertices, read_groom(vertices, shell), shell).front(),
                     glm::vec3(1, 0, 0) + glm::normalize(glm::vec3(-1, 1, 1))));
}

}  // namespace
}  // namespace floof::test
