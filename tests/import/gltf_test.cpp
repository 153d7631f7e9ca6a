#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "support/avatars.h"
#include "support/errors.h"

namespace floof::test {
namespace {

glm::vec3 centre_of(const GlbBuilder& model) {
    const Avatar avatar = imported(model);
    return posed_bounds(avatar, file_pose(avatar)).centre();
}

/// A card that is half bound to a joint that has moved by 1 along X, and half to one that has not.
template <typename Weight>
GlbBuilder half_skinned(Weight half) {
    GlbBuilder model(card(1));
    model.bind(model.node("joint")).set("/nodes/1/translation", "[1, 0, 0]");
    std::vector<Weight> weights(16);
    weights[0] = weights[1] = weights[4] = weights[5] = weights[8] = weights[9] = weights[12] = weights[13] = half;
    model.attribute("WEIGHTS_0", model.accessor(weights, 4, std::is_integral_v<Weight>));
    return model;
}

testing::AssertionResult is_refused(const std::string& pointer, const char* json, std::string_view cause) {
    GlbBuilder model(card(1));
    return fails_with([&] { imported(model.set(pointer, json)); }, {"model.glb", cause});
}

}  // namespace

TEST(Gltf, GivesASurfaceForEachMaterialAndOneMorphForEachName) {
    GlbBuilder model(card(1), "fur");
    model.morph("jawOpen", {1, 0, 0}).mesh(card(2), "teeth").morph("jawOpen", {1, 0, 0}).mesh(card(1), "fur");
    const Avatar avatar = imported(model.mesh(card(1), "other").set("/materials/2/name", R"("fur")"));
    ASSERT_EQ(avatar.surfaces.size(), 3);
    EXPECT_EQ(avatar.surfaces[0].index_count, 12);
    EXPECT_EQ(avatar.surfaces[1].first_vertex, 8);
    EXPECT_EQ(avatar.surfaces[2].name, "fur 2");
    for (const Surface& surface : avatar.surfaces) {
        for (const std::uint32_t index :
             std::span(avatar.mesh.indices).subspan(surface.first_index, surface.index_count)) {
            EXPECT_LT(index - surface.first_vertex, surface.vertex_count);
        }
    }
    ASSERT_EQ(avatar.mesh.morphs.size(), 1);
    EXPECT_EQ(avatar.mesh.morphs[0].deltas.size(), 4 + 9);
    EXPECT_TRUE(std::ranges::is_sorted(avatar.mesh.morphs[0].deltas, {}, &MorphDelta::vertex));
}

TEST(Gltf, KeepsTheImagesTopLeftAtUvZeroAndReadsTheMaterial) {
    Image image = Image::blank(2, 1);
    image.rgba[0] = 200;
    GlbBuilder model(card(1));
    model.texture(image).set("/samplers", R"([{"wrapS": 33071, "wrapT": 33648}])").set("/textures/0/sampler", "0");
    model.set("/materials/0/alphaMode", R"("MASK")").set("/materials/0/extensions/KHR_materials_unlit", "{}");
    model.set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
              R"({"offset": [0.5, 0], "rotation": 1.5707963, "scale": [2, 1], "texCoord": 1})");
    const Avatar avatar = imported(model);
    for (const Vertex& vertex : avatar.mesh.vertices) {
        EXPECT_EQ(vertex.uv[0], glm::vec2(vertex.position.x + 0.5F, 0.5F - vertex.position.y));
    }
    const Appearance& look = avatar.surfaces[0].appearance;
    const TextureUse& use = look.base_texture.value();
    EXPECT_EQ(avatar.images.at(use.image), image);
    EXPECT_TRUE(look.unlit && look.alpha_mode == AlphaMode::kMask);
    EXPECT_TRUE(use.wrap_u == Wrap::kClamp && use.wrap_v == Wrap::kMirror && use.uv_set == 1);
    EXPECT_TRUE(near({use.uv_transform * glm::vec3(1, 0, 1), 0}, {0.5F, -2, 0}));
}

TEST(Gltf, RgbColoursAreOpaque) {
    GlbBuilder model(card(1));
    model.attribute("COLOR_0", model.accessor(std::vector<std::uint8_t>(12, 51), 3, true));
    EXPECT_EQ(imported(model).mesh.vertices[0].colour, glm::vec4(0.2F, 0.2F, 0.2F, 1));
}

TEST(Gltf, ReadsWeightsOfEveryType) {
    EXPECT_TRUE(near(centre_of(half_skinned(0.5F)), {0.5F, 0, 0}));
    EXPECT_TRUE(near(centre_of(half_skinned<std::uint8_t>(127)), {0.5F, 0, 0}));
    EXPECT_TRUE(near(centre_of(half_skinned<std::uint16_t>(32767)), {0.5F, 0, 0}));
}

TEST(Gltf, ReadsASkinWithoutInverseBindMatrices) {
    EXPECT_TRUE(near(centre_of(half_skinned(0.5F).set("/skins/0/inverseBindMatrices", "null")), {0.5F, 0, 0}));
}

TEST(Gltf, ReadsWeightsPastTheFourth) {
    GlbBuilder model = half_skinned(0.25F);
    model.attribute("JOINTS_1", model.accessor(std::vector<std::uint8_t>(16, 1), 4));
    model.attribute("WEIGHTS_1", model.accessor(std::vector(16, 0.125F), 4));
    EXPECT_TRUE(near(centre_of(model), {0.75F, 0, 0}));
}

TEST(Gltf, ReadsAllZeroAndSparseMorphsNamedOnThePrimitive) {
    GlbBuilder model(card(1));
    const int rows = model.view(std::string(1, 3));
    const glm::vec3 shift(0, 0, 2);
    const int values = model.view({reinterpret_cast<const char*>(&shift), sizeof shift});
    model.set("/accessors/4", R"({"componentType": 5126, "type": "VEC3", "count": 4})");
    model.set("/accessors/5",
              fmt::format(R"({{"componentType": 5126, "type": "VEC3", "count": 4, "sparse": {{"count": 1,
        "indices": {{"bufferView": {}, "componentType": 5121}}, "values": {{"bufferView": {}}}}}}})",
                          rows, values));
    model.set("/meshes/0/primitives/0/targets", R"([{"POSITION": 4}, {"POSITION": 5}])");
    const Avatar avatar = imported(model.set("/meshes/0/primitives/0/extras", R"({"targetNames": ["none", "dent"]})"));
    EXPECT_TRUE(avatar.mesh.morphs.at(0).deltas.empty());
    EXPECT_EQ(avatar.mesh.morphs.at(1).name, "dent");
    for (const Vertex& vertex : posed_vertices(avatar, last_morph_on(avatar))) {
        EXPECT_EQ(vertex.position.z, vertex.uv[0] == glm::vec2(1) ? 2 : 0);
    }
}

TEST(Gltf, SharesTheVerticesOfAnUnindexedMeshUnlessAMorphPartsThem) {
    const Geometry indexed = card(1);
    Geometry soup;
    for (const std::uint32_t index : indexed.indices) {
        soup.positions.push_back(indexed.positions[index]);
    }
    GlbBuilder model(soup);
    EXPECT_EQ(imported(model).mesh.vertices.size(), 4);
    const glm::vec3 apart(1, 0, 0);
    EXPECT_EQ(imported(model.morph("part", {apart, apart, apart, -apart, -apart, -apart})).mesh.vertices.size(), 6);
}

TEST(Gltf, UnpacksMeshopt) {
    const std::vector<glm::vec3> moved = {{4, 1, 0}, {6, 1, 0}, {4, -1, 0}, {6, -1, 0}};
    std::string packed(meshopt_encodeVertexBufferBound(4, 12), '\0');
    packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()), packed.size(),
                                             moved.data(), 4, 12));
    GlbBuilder model(card(1));
    const std::size_t offset = 4 * (12 + 12 + 8) + 6 * 4;
    model.view(packed);
    model.set("/bufferViews/0/extensions/EXT_meshopt_compression",
              fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, "byteStride": 12, "count": 4,
                               "mode": "ATTRIBUTES"}})",
                          offset, packed.size()));
    EXPECT_TRUE(near(centre_of(model), {5, 0, 0}));
}

TEST(Gltf, UnpacksDracoWithWideIndices) {
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(1);
    const glm::vec3 corners[] = {{4, -1, 0}, {6, -1, 0}, {5, 1, 0}};
    soup.SetAttributeValuesForFace(soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                   draco::FaceIndex(0), &corners[0], &corners[1], &corners[2]);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &packed).ok());
    GlbBuilder model({.positions = std::vector(3, glm::vec3(0)), .indices = {0, 1, 2}});
    model.set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression",
              fmt::format(R"({{"bufferView": {}, "attributes": {{"POSITION": 0}}}})",
                          model.view({packed.data(), packed.size()})));
    EXPECT_TRUE(near(centre_of(model), {5, 0, 0}));
}

TEST(Gltf, ShowsOnlyTheDefaultScene) {
    GlbBuilder model(card(1), "hidden");
    model.mesh(card(1), "shown").set("/scenes", R"([{"nodes": [0]}, {"nodes": [1]}])").set("/scene", "1");
    const Avatar avatar = imported(model);
    ASSERT_EQ(avatar.surfaces.size(), 1);
    EXPECT_EQ(avatar.surfaces[0].name, "shown");
}

TEST(Gltf, DropsTrianglesThatAreNotNumbersWithAWarning) {
    Geometry geometry = card(1);
    geometry.positions[0].x = std::numeric_limits<float>::quiet_NaN();
    const Avatar avatar = imported(GlbBuilder(geometry));
    EXPECT_EQ(avatar.mesh.indices.size(), 3);
    EXPECT_EQ(avatar.warnings.size(), 1);
}

TEST(Gltf, FaultsAreRefusedWithTheirPlace) {
    EXPECT_TRUE(is_refused("/nodes", R"([{"mesh": 0, "children": [1]}, {"children": [0]}])", "loop"));
    EXPECT_TRUE(is_refused("/nodes/0/mesh", "7", "nodes[0].mesh is 7"));
    EXPECT_TRUE(is_refused("/nodes/0/translation", R"("up")", "nodes[0].translation"));
    EXPECT_TRUE(is_refused("/accessors/0/count", "5", "accessors[0]"));
    EXPECT_TRUE(is_refused("/accessors/1/count", "2", "accessors[1]"));
    EXPECT_TRUE(is_refused("/bufferViews/0/byteOffset", "4000", "bufferViews[0]"));
    EXPECT_TRUE(is_refused("/accessors/3/count", "6000003", "2 million triangles"));
    EXPECT_TRUE(is_refused("/meshes/0/primitives/0/mode", "0", "no triangles"));
    EXPECT_TRUE(
        fails_with([] { imported(half_skinned(0.5F).set("/skins/0/joints", "[]")); }, {"skins[0] has no joints"}));
    EXPECT_TRUE(is_refused("/asset/version", R"("1.0")", "glTF 2"));
}

TEST(Gltf, IsRefusedAtEveryTruncation) {
    const ScratchFolder folder;
    const std::string whole = GlbBuilder(card(1)).bytes();
    for (std::size_t size = 0; size < whole.size(); ++size) {
        write_file_atomically(folder / "cut.vrm", whole.substr(0, size), Durability::kSurvivesCrash);
        ASSERT_TRUE(fails_with([&] { import_model(folder / "cut.vrm"); }, {"cut.vrm"})) << size;
    }
    EXPECT_TRUE(
        fails_with([&] { import_model(folder.write("page.vrm", "<!DOCTYPE html>")); }, {"page.vrm", "web page"}));
}

}  // namespace floof::test
