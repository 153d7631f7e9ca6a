// What avatars from the wild have, beyond the formats' basics.

#include <pthread.h>

#include <atomic>
#include <future>

#include "folder/load_avatar.h"
#include "support/avatars.h"
#include "support/errors.h"

namespace floof::test {

TEST(RealFiles, HundredsOfJointsAndMorphsEachMoveTheirOwnVertex) {
    constexpr int kCount = 400;
    GlbBuilder model(card(19));
    ASSERT_EQ(model.vertex_count(), kCount);
    for (int at = 0; at < kCount; ++at) {
        model.node(fmt::format("bone {}", at));
        std::vector<glm::vec3> shifts(kCount, glm::vec3(0));
        shifts[at].z = 1;
        model.morph(fmt::format("shape {}", at), shifts);
    }
    bind_to_all(model, kCount);
    const Avatar avatar = imported(model);
    ASSERT_EQ(avatar.mesh.morphs.size(), kCount);
    Pose pose = last_morph_on(avatar);
    pose.nodes[node_named(avatar, "bone 399")].translation.z = 2;
    const std::vector<Vertex> vertices = posed_vertices(avatar, pose);
    EXPECT_EQ(std::ranges::count_if(vertices, [](const Vertex& vertex) { return vertex.position.z != 0; }), 1);
    EXPECT_FLOAT_EQ(posed_bounds(avatar, pose).max.z, 3);
}

TEST(RealFiles, TheSecondUvSetIsKeptApart) {
    GlbBuilder model(card(1));
    model.attribute("TEXCOORD_1", model.accessor(std::vector(8, 0.25F), 2));
    for (const Vertex& vertex : imported(model).mesh.vertices) {
        EXPECT_EQ(vertex.uv[1], glm::vec2(0.25F));
        EXPECT_NE(vertex.uv[0], vertex.uv[1]);
    }
}

TEST(RealFiles, AGltfTextureIsFoundUnderAnEscapedWindowsPathOrWarnedOf) {
    const ScratchFolder folder;
    GlbBuilder model(card(1));
    model.texture(Image::blank(1, 1)).set("/images/0", R"({"uri": "D:\\Art\\My%20Coat.PNG"})").save(folder / "a.glb");
    EXPECT_NE(import_model(folder / "a.glb").warnings.at(0).find("My Coat.PNG"), std::string::npos);
    save_png(Image::blank(3, 1), folder / "my coat.png");
    EXPECT_EQ(import_model(folder / "a.glb").images.at(0).width, 3);
}

TEST(RealFiles, MToonOfEitherVersionGivesItsShade) {
    GlbBuilder model(card(1));
    model.texture(Image::blank(1, 1));
    EXPECT_FALSE(imported(model).surfaces[0].appearance.shade);

    model.set("/extensions/VRM/materialProperties",
              R"([{"shader": "VRM/MToon", "textureProperties": {"_ShadeTexture": 0},
        "vectorProperties": {"_ShadeColor": [1, 0.5, 0, 1]}, "floatProperties": {"_ShadeShift": 0, "_ShadeToony": 0}}])");
    const ToonShade old = imported(model).surfaces[0].appearance.shade.value();
    EXPECT_TRUE(near(old.colour, {1, 0.214F, 0}));
    EXPECT_TRUE(old.texture && old.shift == -0.5F && old.toony == 0.5F);

    model.set("/materials/0/extensions/VRMC_materials_mtoon",
              R"({"shadeColorFactor": [1, 0.5, 0], "shadingShiftFactor": 0.25})");
    const ToonShade current = imported(model).surfaces[0].appearance.shade.value();
    EXPECT_TRUE(near(current.colour, {1, 0.5F, 0}));
    EXPECT_TRUE(!current.texture && current.shift == 0.25F && current.toony == 0.9F);
}

TEST(RealFiles, TgaAndBmpMasksLoadAndHaveFullLengthWithoutAlpha) {
    using namespace std::string_literals;
    const std::string tga = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\2\0"s;  // 1 by 2, bottom row first.
    const std::string bmp =
        "BM\x3E\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1\0\0\0\2\0\0\0\1\0\x18\0"s + std::string(24, '\0');
    const Image solid{1, 2, {6, 5, 4, 255, 3, 2, 1, 255}};
    EXPECT_EQ(decode_image(tga + "\x18\0\1\2\3\4\5\6"s, "a.tga"), solid);
    EXPECT_EQ(decode_image(bmp + "\1\2\3\0\4\5\6\0"s, "a.bmp"), solid);
    EXPECT_EQ(decode_image(tga + "\x20\x08\1\2\3\0\4\5\6\7"s, "b.tga"), Image(1, 2, {6, 5, 4, 7, 3, 2, 1, 0}));
}

TEST(RealFiles, AnImportReportsRisingProgressAndCanBeCancelled) {
    const ScratchFolder folder;
    const std::string model = GlbBuilder(card(1)).mesh(card(1), "other").save(folder / "a.glb").string();
    std::vector<float> reports;
    load_avatar(model, [&](float done, std::string_view /*step*/) { reports.push_back(done); });
    EXPECT_GE(reports.size(), 4);
    EXPECT_TRUE(std::ranges::is_sorted(reports) && reports.front() >= 0 && reports.back() <= 1);
    const auto cancel = [](float /*done*/, std::string_view /*step*/) { fail("cancelled"); };
    EXPECT_TRUE(fails_with([&] { load_avatar(model, cancel); }, {"cancelled"}));
}

TEST(RealFiles, AnImportAmongThreadsDoesNotFork) {
    static std::atomic<int> forks;
    pthread_atfork([] { ++forks; }, nullptr, nullptr);
    const ScratchFolder folder;
    const auto import = [](const std::filesystem::path& file) {
        return std::async(std::launch::async, [&] { return import_model(file); }).get();
    };
    EXPECT_EQ(import(folder.write("--help.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")).mesh.indices.size(), 3);
    EXPECT_TRUE(fails_with([&] { import(folder.write("bad.fbx", "hello")); }, {"bad.fbx", "not an FBX"}));
    EXPECT_EQ(forks, 0);
}

}  // namespace floof::test
