// The finer and the simpler meshes that the fast method draws a coat on, and where it takes skin to be covered.

#include <gtest/gtest.h>

#include <glm/glm.hpp>
#include <set>

#include "render/shells/mask_cover.h"
#include "render/skin/refined_coat.h"
#include "render/skin/seam_distances.h"
#include "render/skin/simplified_coat.h"

namespace floof::test {
namespace {

/// A flat square of side 1, with `cells` squares along each side.
struct Grid {
    explicit Grid(std::uint32_t cells) {
        for (std::uint32_t row = 0; row <= cells; ++row) {
            for (std::uint32_t column = 0; column <= cells; ++column) {
                const glm::vec2 place = glm::vec2(column, row) / static_cast<float>(cells);
                vertices.push_back({.position = {place, 0}, .normal = {0, 0, 1}, .fur_normal = {0, 0, 1}});
                places.emplace_back(place, 0);
                details.push_back({.chart = place, .position = {place, 0}, .lengths = {place.x, place.y}});
                if (const std::uint32_t own = vertices.size() - 1; row < cells && column < cells) {
                    indices.insert(indices.end(),
                                   {own, own + 1, own + cells + 2, own, own + cells + 2, own + cells + 1});
                }
            }
        }
    }

    std::vector<Vertex> vertices;
    std::vector<glm::vec3> places;
    std::vector<DetailVertex> details;
    std::vector<std::uint32_t> indices;
};

/// Whether the triangles cover the square once, and meet edge to edge.
bool tiles_the_square(std::span<const std::uint32_t> indices, std::span<const glm::vec3> places) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    double area = 0;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const auto corner = [&](std::size_t at) { return indices[first + at % 3]; };
        area +=
            std::abs(glm::cross(places[corner(1)] - places[corner(0)], places[corner(2)] - places[corner(0)]).z) / 2;
        for (std::size_t at = 0; at < 3; ++at) {
            edges.emplace(corner(at), corner(at + 1));
        }
    }
    const auto is_paired_or_outer = [&](const auto& edge) {
        const glm::vec3 middle = places[edge.first] + places[edge.second] - 1.0F;
        return edges.contains({edge.second, edge.first}) || std::max(std::abs(middle.x), std::abs(middle.y)) == 1;
    };
    return std::abs(area - 1) < 1e-4 && std::ranges::all_of(edges, is_paired_or_outer);
}

TEST(RefinedCoat, HasShortEdgesAndNoCracks) {
    Grid grid(2);
    const CoatMesh coat = build_coat_mesh(grid.vertices, grid.indices, grid.places);
    ASSERT_EQ(coat.vertices.size(), grid.vertices.size());
    const RefinedCoat refined = refine_coat(coat, grid.vertices, 0.1F);
    std::vector<glm::vec3> places;
    places.reserve(coat.vertices.size() + refined.vertices.size());
    for (const CoatVertex& vertex : coat.vertices) {
        places.push_back(grid.places[vertex.source]);
    }
    for (const auto& [corners, weights] : refined.vertices) {
        places.push_back(glm::mat3(places[corners.x], places[corners.y], places[corners.z]) * weights);
    }
    EXPECT_TRUE(tiles_the_square(refined.indices, places));
    for (std::size_t at = 0; at < refined.indices.size(); ++at) {
        ASSERT_LE(glm::distance(places[refined.indices[at]], places[refined.indices[at / 3 * 3 + (at + 1) % 3]]), 0.1F);
    }
    EXPECT_TRUE(refine_coat(coat, grid.vertices, 1).indices.empty());
    EXPECT_LE(refine_coat(coat, grid.vertices, 0.002F).vertices.size(), 30'000);
}

TEST(SimplifiedCoat, DropsWhatIsFlatAndKeepsWhatAMorphOrAMarkingNeeds) {
    Grid grid(32);
    const std::uint32_t morphed = 10 * 33 + 10;
    const std::uint32_t marked = 20 * 33 + 7;
    const std::uint32_t bare = 25 * 33 + 25;
    grid.details[morphed].lengths[12] = 1;
    grid.details[marked].shades[4] = 2;
    grid.details[bare].is_locked = true;
    const SimplifiedCoat simplified = simplify_coat(grid.details, grid.indices, 0.001F);
    ASSERT_GE(simplified.levels.size(), 2);
    EXPECT_LT(simplified.levels.back().triangle_count, grid.indices.size() / 3 / 4);
    for (const SimplifiedCoat::Level& level : simplified.levels) {
        const std::span indices =
            std::span(simplified.indices).subspan(3 * level.first_triangle, 3 * level.triangle_count);
        EXPECT_TRUE(tiles_the_square(indices, grid.places)) << level.error;
        for (const std::uint32_t kept : {morphed, marked, bare}) {
            EXPECT_GT(std::ranges::count(indices, kept), 0) << kept;
        }
    }
}

TEST(SeamDistances, RunFromTheNearestOpenEdge) {
    const Grid grid(8);
    const std::vector<float> distances =
        seam_distances(build_coat_mesh(grid.vertices, grid.indices, grid.places), grid.vertices, 0.3F);
    EXPECT_EQ(distances[4], 0);
    EXPECT_FLOAT_EQ(distances[2 * 9 + 4], 0.25F);
    EXPECT_FLOAT_EQ(distances[4 * 9 + 4], 0.3F);
}

TEST(MaskFloor, FindsOneBareTexelOnlyWithinTheTriangle) {
    Image mask{64, 64, std::vector<std::uint8_t>(std::size_t{64} * 64 * 4, 255)};
    MaskFloor floor(mask);
    const std::array<glm::vec2, 3> upper = {{{0.1F, 0.1F}, {0.9F, 0.1F}, {0.1F, 0.9F}}};
    const std::array<glm::vec2, 3> lower = {{{0.9F, 0.9F}, {0.9F, 0.1F}, {0.1F, 0.9F}}};
    EXPECT_TRUE(floor.allows(mask, upper, 255));
    mask.pixel(20, 21)[3] = 10;
    floor.update(mask, 21, 22);
    EXPECT_FALSE(floor.allows(mask, upper, 26));
    EXPECT_FALSE(floor.allows(mask, {upper[0] + 3.0F, upper[2] + 3.0F, upper[1] + 3.0F}, 26));
    EXPECT_TRUE(floor.allows(mask, upper, 10));
    EXPECT_TRUE(floor.allows(mask, lower, 26));
    EXPECT_FALSE(floor.allows(mask, {glm::vec2(NAN), lower[1], lower[2]}, 26));
}

}  // namespace
}  // namespace floof::test
