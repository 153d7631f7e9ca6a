#include "support/avatars.h"

namespace floof::test {
namespace {

glm::vec3 binormal(const Vertex& vertex) {
    return glm::cross(vertex.normal, glm::vec3(vertex.tangent)) * vertex.tangent.w;
}

std::vector<Vertex> at_rest(const GlbBuilder& model) {
    const Avatar avatar = imported(model);
    return posed_vertices(avatar, file_pose(avatar));
}

Geometry turned(Geometry geometry, float degrees, const glm::vec3& axis, const glm::vec3& shift = glm::vec3(0)) {
    const glm::quat turn = glm::angleAxis(glm::radians(degrees), axis);
    for (std::size_t at = 0; at < geometry.positions.size(); ++at) {
        geometry.positions[at] = turn * geometry.positions[at] + shift;
        geometry.normals[at] = turn * geometry.normals[at];
    }
    return geometry;
}

}  // namespace

TEST(Tangents, FollowUWithTheBinormalUpOnBothHalvesOfMirroredUvs) {
    Geometry folded = card();
    for (glm::vec2& uv : folded.uvs) {
        uv.x = std::abs(uv.x - 0.5F);
    }
    const Avatar avatar = imported(GlbBuilder(folded));
    const Mesh& mesh = avatar.mesh;
    EXPECT_EQ(mesh.vertices.size(), 81 + 9);
    EXPECT_EQ(avatar.surfaces[0].vertex_count, mesh.vertices.size());
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const auto x = [&](int at) { return mesh.vertices[mesh.indices[corner / 3 * 3 + at]].position.x; };
        const Vertex& vertex = mesh.vertices[mesh.indices[corner]];
        ASSERT_TRUE(near(vertex.tangent, {x(0) + x(1) + x(2) > 0 ? 1 : -1, 0, 0}));
        ASSERT_TRUE(near(binormal(vertex), {0, 1, 0}));
    }
}

TEST(Tangents, AreUprightWithNoUvsOrCollapsedOnes) {
    Geometry geometry = card();
    for (const std::size_t count : {81, 0}) {
        geometry.uvs.assign(count, {0.3F, 0.3F});
        for (const Vertex& vertex : at_rest(GlbBuilder(geometry))) {
            ASSERT_TRUE(near(vertex.tangent, {1, 0, 0}));
            ASSERT_TRUE(near(binormal(vertex), {0, 1, 0}));
        }
    }
}

TEST(Tangents, OfTheFileAreKept) {
    GlbBuilder model(card(1));
    model.attribute("TANGENT", model.accessor<float>({0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1}, 4));
    EXPECT_EQ(at_rest(model)[0].tangent, glm::vec4(0, 1, 0, -1));
}

TEST(Tangents, AndWindingHoldUnderAMirroringNode) {
    GlbBuilder model(card(1));
    const Avatar avatar = imported(model.set("/nodes/0/scale", "[-2, 1, 1]"));
    const std::vector<Vertex> vertices = posed_vertices(avatar, file_pose(avatar));
    const auto corner = [&](int at) { return vertices[avatar.mesh.indices[at]].position; };
    EXPECT_GT(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).z, 0);
    EXPECT_TRUE(near(vertices[0].fur_normal, {0, 0, 1}));
    EXPECT_TRUE(near(vertices[0].tangent, {-1, 0, 0}));
    EXPECT_TRUE(near(binormal(vertices[0]), {0, 1, 0}));
}

TEST(FurNormals, WeldAcrossAHardEdgeBetweenSurfacesOnDifferentNodes) {
    GlbBuilder model(card(1), "front");
    model.mesh(card(1), "side");
    model.set("/nodes/1", R"({"mesh": 1, "translation": [0.5, 0, -0.5], "rotation": [0, 0.70710678, 0, 0.70710678]})");
    int on_edge = 0;
    for (const Vertex& vertex : at_rest(model)) {
        const bool shared = vertex.position.x > 0.4F && vertex.position.z > -0.1F;
        on_edge += shared ? 1 : 0;
        EXPECT_TRUE(near(vertex.fur_normal, shared ? glm::normalize(glm::vec3(1, 0, 1)) : vertex.normal));
    }
    EXPECT_EQ(on_edge, 4);
}

TEST(FurNormals, OfBackToBackCardsKeepTheirSides) {
    GlbBuilder model(card(2));
    for (const Vertex& vertex : at_rest(model.mesh(turned(card(2), 180, {0, 1, 0}), "coat"))) {
        ASSERT_TRUE(near(vertex.fur_normal, vertex.normal));
    }
}

TEST(FurNormals, AreRoundOnASphereWithNoNormals) {
    Geometry geometry = sphere();
    geometry.normals.clear();
    for (const Vertex& vertex : at_rest(GlbBuilder(geometry))) {
        ASSERT_TRUE(near(vertex.fur_normal, vertex.position * 2.0F, 0.02F));
    }
}

TEST(MorphDirections, TurnWithAMorphThatGivesOnlyPositions) {
    const Geometry before = card(2);
    const Geometry after = turned(turned(before, 90, {0, 0, 1}), 90, {0, 1, 0});
    std::vector<glm::vec3> shifts(before.positions.size());
    std::ranges::transform(after.positions, before.positions, shifts.begin(), std::minus());
    GlbBuilder model(before);
    const Avatar avatar = imported(model.morph("turn", shifts));
    for (const Vertex& vertex : posed_vertices(avatar, last_morph_on(avatar))) {
        ASSERT_TRUE(near(vertex.normal, {1, 0, 0}));
        ASSERT_TRUE(near(vertex.fur_normal, {1, 0, 0}));
        ASSERT_TRUE(near(vertex.tangent, {0, 1, 0}));
    }
}

TEST(MorphDirections, ReachTheStillSideOfASeam) {
    GlbBuilder model(turned(card(1), 0, {0, 1, 0}, {-1, 0, 0}), "still");
    const Avatar avatar =
        imported(model.mesh(card(1), "moving").morph("lift", {{0, 0, 0}, {0, 0, 1}, {0, 0, 0}, {0, 0, 1}}));
    int on_seam = 0;
    for (const Vertex& vertex : posed_vertices(avatar, last_morph_on(avatar))) {
        if (vertex.position.x == -0.5F) {
            ++on_seam;
            EXPECT_LT(vertex.fur_normal.x, -0.1F);
        }
    }
    EXPECT_EQ(on_seam, 4);
}

TEST(MorphDirections, OfTheFileAreKeptAndTheFurFollowsThem) {
    GlbBuilder model(card(1));
    const int tilt = model.accessor<float>({1, 0, -1, 1, 0, -1, 1, 0, -1, 1, 0, -1}, 3);
    const Avatar avatar = imported(
        model.morph("tilt", glm::vec3(0)).set("/meshes/0/primitives/0/targets/0/NORMAL", std::to_string(tilt)));
    EXPECT_TRUE(near(posed_vertices(avatar, last_morph_on(avatar))[0].fur_normal, {1, 0, 0}));
}

}  // namespace floof::test
