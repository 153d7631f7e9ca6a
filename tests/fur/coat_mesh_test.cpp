#include "fur/coat_mesh.h"

#include <map>

#include "fur/charts.h"
#include "fur/fins.h"
#include "support/avatars.h"

namespace floof::test {
namespace {

/// A coat of no length.
CoatMesh coat_on(const Geometry& geometry) {
    std::vector<Vertex> vertices;
    vertices.reserve(geometry.positions.size());
    for (std::size_t at = 0; at < geometry.positions.size(); ++at) {
        vertices.push_back({.position = geometry.positions[at],
                            .fur_normal = geometry.normals[at],
                            .uv = {geometry.uvs.empty() ? glm::vec2(0) : geometry.uvs[at]}});
    }
    return build_coat_mesh(vertices, geometry.indices, geometry.positions);
}

/// The most that any line across any triangle is stretched or squeezed on its chart.
float worst_stretch(const CoatMesh& coat) {
    float worst = 1;
    for (std::size_t corner = 0; corner < coat.indices.size(); ++corner) {
        const auto vertex = [&](int step) { return coat.vertices[coat.indices[corner / 3 * 3 + (corner + step) % 3]]; };
        const glm::vec3 area = glm::cross(vertex(1).middle - vertex(0).middle, vertex(2).middle - vertex(0).middle);
        for (const float along : {0.0F, 0.25F, 0.5F, 0.75F}) {
            const float real = glm::distance(vertex(0).middle, glm::mix(vertex(1).middle, vertex(2).middle, along));
            const float flat = glm::distance(vertex(0).chart, glm::mix(vertex(1).chart, vertex(2).chart, along));
            worst = glm::length(area) > 1e-7F ? std::max({worst, real / flat, flat / real}) : worst;
        }
    }
    return worst;
}

std::vector<glm::vec2> chart_places(const CoatMesh& coat) {
    std::vector<glm::vec2> places(coat.vertices.size());
    std::ranges::transform(coat.vertices, places.begin(), &CoatVertex::chart);
    return places;
}

TEST(Charts, ASheetLiesFlatInOnePiece) {
    const CoatMesh coat = coat_on(card());
    EXPECT_NEAR(worst_stretch(coat), 1, 1e-3);
    EXPECT_EQ(coat.vertices.size(), 81U);
    EXPECT_EQ(std::ranges::count(coat.vertices, Border::kOpenEdge, &CoatVertex::border), 32);
    EXPECT_EQ(std::ranges::count(coat.vertices, Border::kNone, &CoatVertex::border), 49);
}

TEST(Charts, ABallStretchesWithinTheBoundAndKeepsItsTriangles) {
    for (const int steps : {4, 16, 64}) {
        const Geometry ball = sphere(steps);
        const CoatMesh coat = coat_on(ball);
        EXPECT_LE(worst_stretch(coat), kMostChartStretch + 0.01F) << steps;
        EXPECT_TRUE(
            std::ranges::equal(coat.indices, ball.indices, {}, [&](auto at) { return coat.vertices[at].source; }));
    }
}

TEST(Charts, ABallIsCutAwayFromItsFrontAndKnowsItsCurvature) {
    const CoatMesh coat = coat_on(sphere());
    EXPECT_GT(std::ranges::count(coat.vertices, Border::kChartCut, &CoatVertex::border), 0);
    EXPECT_GT(std::ranges::count(coat.vertices, Border::kUvSeam, &CoatVertex::border), 0);
    EXPECT_EQ(std::ranges::count(coat.vertices, Border::kOpenEdge, &CoatVertex::border), 0);
    for (const CoatVertex& vertex : coat.vertices) {
        if (vertex.middle.z > 0.4F) {
            EXPECT_EQ(vertex.border, Border::kNone);
            ASSERT_NEAR(vertex.curvature, 2, 0.1);
        }
    }
}

TEST(Charts, DoNotDependOnTheUvs) {
    Geometry ball = sphere(16);
    const std::vector<glm::vec2> wanted = chart_places(coat_on(ball));
    std::ranges::for_each(ball.uvs, [](glm::vec2& uv) { uv = {20 * uv.x * uv.x, uv.y / 20}; });
    EXPECT_TRUE(chart_places(coat_on(ball)) == wanted);
    ball.uvs.clear();
    EXPECT_TRUE(chart_places(coat_on(ball)) == wanted);
}

TEST(Charts, TrianglesWithNoAreaDoNoHarm) {
    Geometry sheet = card(4);
    sheet.indices.insert(sheet.indices.begin(), {0, 0, 0, 6, 7, 7, 10, 11, 12});
    const CoatMesh coat = coat_on(sheet);
    EXPECT_EQ(coat.indices.size(), sheet.indices.size());
    EXPECT_NEAR(worst_stretch(coat), 1, 1e-3);
    for (const CoatVertex& vertex : coat.vertices) {
        EXPECT_TRUE(std::isfinite(vertex.chart.x + vertex.chart.y + vertex.curvature + vertex.crease));
    }
    std::ranges::fill(sheet.positions, glm::vec3(1));
    EXPECT_EQ(coat_on(sheet).typical_edge, 0);
    EXPECT_TRUE(scatter_fins(coat_on(sheet), 0.1F, 1).roots.empty());
    EXPECT_TRUE(coat_on({}).vertices.empty());
}

std::vector<glm::vec3> fin_places(const CoatMesh& coat, float spacing, std::uint32_t seed) {
    std::vector<glm::vec3> places;
    for (const FinRoot& root : scatter_fins(coat, spacing, seed).roots) {
        const auto corner = [&](int index) { return coat.vertices[coat.indices[3 * root.triangle + index]].middle; };
        places.push_back(corner(0) + root.weights.x * (corner(1) - corner(0)) +
                         root.weights.y * (corner(2) - corner(0)));
    }
    return places;
}

TEST(Fins, SpreadByAreaWhateverTheTriangles) {
    for (const int steps : {1, 7, 100}) {
        Geometry sheet = card(steps);
        std::ranges::for_each(sheet.positions, [](glm::vec3& place) { place.x = 4 * place.x * place.x * place.x; });
        std::map<std::pair<int, int>, int> cells;
        for (const glm::vec3& place : fin_places(coat_on(sheet), 1 / 40.0F, 1)) {
            ++cells[{std::floor(4 * place.x), std::floor(4 * place.y)}];
        }
        EXPECT_EQ(cells.size(), 16U);
        for (const auto& [cell, fins] : cells) {
            EXPECT_NEAR(fins, 100, 20) << steps;
        }
    }
}

TEST(Fins, FollowTheirSeed) {
    const CoatMesh coat = coat_on(sphere(16));
    EXPECT_TRUE(fin_places(coat, 0.05F, 1) == fin_places(coat, 0.05F, 1));
    EXPECT_FALSE(fin_places(coat, 0.05F, 1) == fin_places(coat, 0.05F, 2));
}

TEST(Fins, StandFurtherApartInsteadOfGrowingTooMany) {
    const FinScatter scatter = scatter_fins(coat_on(card()), 1e-6F, 1);
    EXPECT_LE(scatter.roots.size(), 40'000U);
    EXPECT_NEAR(scatter.spacing * scatter.spacing * static_cast<float>(scatter.roots.size()), 1, 0.01);
}

}  // namespace
}  // namespace floof::test
