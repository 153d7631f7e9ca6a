#include <cmath>

#include "core/text.h"
#include "folder/load_avatar.h"
#include "support/avatars.h"
#include "support/errors.h"
#include "support/unity_files.h"

namespace floof::test {
namespace {

// What Unity calls the renderer of a mesh named "Plane" at the top of any model, and any model's root.
constexpr std::int64_t kPlaneRenderer = 7205140776170859923;
constexpr std::int64_t kModelRoot = 919132149155446097;
constexpr const char* kFirstSlot = "m_Materials.Array.data[0]";

}  // namespace

class UnityProjectTest : public testing::Test {
protected:
    using Pixel = std::vector<std::uint8_t>;

    const Avatar& open() { return (loaded = load_avatar(project.write(folder))).avatar; }

    const Appearance& look_of(const std::string& shader, const std::vector<std::string>& properties,
                              const std::string& field = "") {
        project.add("Materials/Fur.mat", 'a', unity_material(shader, properties, field));
        return open().surfaces.at(0).appearance;
    }

    Pixel pixel(const std::optional<TextureUse>& use) const {
        return use ? loaded.avatar.images.at(use->image).rgba : Pixel();
    }
    Pixel colour_of(std::size_t surface) const {
        return pixel(loaded.avatar.surfaces.at(surface).appearance.base_texture);
    }

    /// The meshes Body and Plane, and a second material, Blue.mat (b).
    void add_second_mesh(const std::string& settings = "") {
        project.add("Models/Fox.fbx", 'f', text_fbx({"Body", "Plane"}), UnityFiles::model_settings() + settings);
        project.add("Materials/Blue.mat", 'b', unity_material(kUnityStandard, {unity_texture("_MainTex", '2')}));
        project.add("Art/blue.png", '2', one_pixel_png(0, 0, 200));
    }

    const Pixel red = {200, 0, 0, 255};
    const Pixel blue = {0, 0, 200, 255};
    const std::string main_texture = unity_texture("_MainTex", '1');
    ScratchFolder folder;
    UnityFiles project;
    LoadedAvatar loaded;
};

TEST_F(UnityProjectTest, TheMetaFilesGiveTheMaterialAndHowItsTextureIsSampled) {
    project.add("Art/red.png", '1', one_pixel_png(200, 0, 0),
                "TextureImporter:\n  textureSettings:\n    filterMode: 0\n    wrapU: 1\n    wrapV: 2\n");
    const Appearance& look = look_of(
        kUnityStandard,
        {unity_texture("_MainTex", '1', "x: 2, y: 0.5", "x: 0.25, y: 0.125"), "_Color: {r: 0.5, g: 1, b: 1, a: 0.5}"});
    EXPECT_EQ(colour_of(0), red);
    EXPECT_EQ(loaded.avatar.surfaces[0].name, "Coat");
    EXPECT_TRUE(look.base_texture->nearest && look.base_texture->wrap_u == Wrap::kClamp &&
                look.base_texture->wrap_v == Wrap::kMirror);
    // The bottom left corner, which is Unity's origin, goes to the offset.
    EXPECT_EQ(look.base_texture->uv_transform * glm::vec3(0, 1, 1), glm::vec2(0.25F, 1 - 0.125F));
    EXPECT_EQ(look.base_texture->uv_transform * glm::vec3(1, 0, 1), glm::vec2(2.25F, 1 - 0.625F));
    EXPECT_NEAR(look.base_colour.r, 0.214F, 1e-3F);
    EXPECT_EQ(look.base_colour.a, 1);
    EXPECT_FALSE(look.double_sided);
    EXPECT_EQ(join(loaded.avatar.warnings), "");
}

TEST_F(UnityProjectTest, AMaterialIsFoundByItsNameAndReplacesALinkThatIsBroken) {
    project.add("Models/Fox.fbx", 'f', text_fbx({"Body"}, "C:/Users/maker/gone.png"));
    project.add("Materials/coat.mat", 'c', unity_material(kUnityStandard, {main_texture}));
    EXPECT_EQ(join(open().warnings), "");
    EXPECT_EQ(colour_of(0), red);
}

TEST_F(UnityProjectTest, PropertiesThatAnEarlierShaderLeftBehindAreIgnored) {
    const std::vector<std::string> stale = {main_texture, "_Color: {r: 0, g: 0, b: 0, a: 1}", "_Mode: 3",
                                            "_EmissionColor: {r: 1, g: 1, b: 1, a: 1}"};
    const Appearance toon_lit = look_of(unity_shader("affc81f3"), stale, "m_ShaderKeywords: _EMISSION");
    EXPECT_TRUE(toon_lit.base_colour == glm::vec4(1) && toon_lit.emissive == glm::vec3(0) &&
                toon_lit.alpha_mode == AlphaMode::kOpaque);
    EXPECT_EQ(look_of(kUnityStandard, stale).emissive, glm::vec3(0));
    const Appearance standard = look_of(kUnityStandard, stale, "m_ValidKeywords: [_EMISSION]");
    EXPECT_TRUE(standard.base_colour.r == 0 && standard.emissive == glm::vec3(1) &&
                standard.alpha_mode == AlphaMode::kBlend);
}

TEST_F(UnityProjectTest, EachFamilyOfShadersGivesItsColourModeCullingAndNormalMap) {
    project.add("Art/bumps.png", '3', one_pixel_png(128, 128, 255));
    const std::string bumps = unity_texture("_BumpMap", '3');
    const std::string green = ": {r: 0, g: 1, b: 0, a: 1}";
    const std::vector<std::tuple<std::string, std::vector<std::string>, std::string>> families = {
        {"933532a4", {unity_texture("_BaseMap", '1'), "_BaseColor" + green, "_AlphaClip: 1", "_Cull: 0", bumps}, ""},
        {"85d6126c", {main_texture, "_Color" + green, "_Cull: 0", "_UseBumpMap: 1", bumps}, ""},
        {"e",
         {main_texture, "_Color" + green, "_Mode: 1", "_Cull: 0", "_lilToonVersion: 40", bumps},
         "stringTagMap: {OriginalShader: .poiyomi/Poiyomi Toon}"},
        {"e",
         {main_texture, "_BaseColor" + green, "_1st_ShadeColor" + green, "_CullMode: 0",
          unity_texture("_NormalMap", '3')},
         "m_ShaderKeywords: _IS_CLIPPING_MODE"},
        {"1a97144e", {main_texture, "_Color" + green, "_BlendMode: 1", "_CullMode: 0", bumps}, ""},
        {"e0edbf68", {main_texture, "_Color" + green, "_AlphaMode: 1", "_DoubleSided: 1", bumps}, ""},
        {"e", {main_texture, "_Color" + green, bumps}, "m_CustomRenderQueue: 2450"},
    };
    for (const auto& [shader, properties, field] : families) {
        SCOPED_TRACE(join(properties));
        const Appearance& look = look_of(unity_shader(shader), properties, field);
        EXPECT_EQ(colour_of(0), red);
        EXPECT_TRUE(near(glm::vec3(look.base_colour), {0, 1, 0}));
        EXPECT_EQ(look.alpha_mode, AlphaMode::kMask);
        EXPECT_TRUE(look.double_sided);
        EXPECT_EQ(pixel(look.normal_texture), Pixel({128, 128, 255, 255}));
    }
}

TEST_F(UnityProjectTest, LilToonsMasksAndHueAreBakedIntoItsTextures) {
    project.add("Art/mask.png", '3', one_pixel_png(128, 128, 128), "TextureImporter:\n");
    const Appearance& look =
        look_of(unity_shader("3c79b10c"),
                {main_texture, "_MainTexHSVG: {r: 0.33333334, g: 1, b: 1, a: 1}", "_AlphaMaskMode: 1",
                 unity_texture("_AlphaMask", '3'), "_UseEmission: 1", unity_texture("_EmissionMap", '1'),
                 unity_texture("_EmissionBlendMask", '3'), "_OutlineWidth: 0.2"});
    EXPECT_EQ(colour_of(0), Pixel({0, 200, 0, 55}));
    EXPECT_EQ(pixel(look.emissive_texture), Pixel({100, 0, 0, 255}));
    EXPECT_EQ(look.alpha_mode, AlphaMode::kBlend);
    EXPECT_FLOAT_EQ(look.outline.width, 0.002F);
    EXPECT_EQ(loaded.avatar.images.size(), 2U);
}

TEST_F(UnityProjectTest, AMatcapAddsItsLightWithinItsMask) {
    project.add("Art/ball.png", '3', one_pixel_png(0, 100, 0));
    project.add("Art/mask.png", '4', one_pixel_png(0, 0, 0));
    std::vector<std::string> properties = {main_texture, unity_texture("_MatCapTex", '3'), "_MatCapBlend: 0.5",
                                           unity_texture("_MatCapBlendMask", '4')};
    EXPECT_EQ(look_of(unity_shader("df12117e"), properties).rim, RimLight());
    properties.emplace_back("_UseMatCap: 1");
    const RimLight rim = look_of(unity_shader("df12117e"), properties).rim;
    EXPECT_EQ(pixel(rim.matcap_texture), Pixel({0, 100, 0, 255}));
    EXPECT_EQ(rim.matcap_colour, glm::vec3(0.5F));
    EXPECT_EQ(pixel(rim.texture), Pixel({0, 0, 0, 255}));
    EXPECT_EQ(colour_of(0), red);
}

TEST_F(UnityProjectTest, AMatcapThatCoversOrDarkensChangesTheBaseAndAddsNoGlare) {
    project.add("Art/ball.png", '3', one_pixel_png(128, 128, 0));
    const RimLight replaced = look_of(unity_shader("e"), {main_texture, "_AlphaForceOpaque: 1", "_MatcapEnable: 1",
                                                          unity_texture("_Matcap", '3')})
                                  .rim;
    EXPECT_EQ(colour_of(0), Pixel({128, 128, 0, 255}));
    EXPECT_LE(pixel(replaced.matcap_texture).at(0), 1);
    const RimLight multiplied = look_of(unity_shader("df12117e"), {main_texture, "_UseMatCap: 1", "_MatCapBlendMode: 3",
                                                                   unity_texture("_MatCapTex", '3')})
                                    .rim;
    EXPECT_EQ(colour_of(0), Pixel({100, 0, 0, 255}));
    EXPECT_FALSE(multiplied.matcap_texture);
}

TEST_F(UnityProjectTest, ARimIsAtHalfStrengthWhereItsShadersIs) {
    const auto light_at = [](const RimLight& rim, float cosine) {
        return rim.colour * std::pow(1 - cosine + rim.lift, rim.fresnel_power);
    };
    const std::string colour = ": {r: 0, g: 0, b: 1, a: 0.5}";
    const RimLight liltoon = look_of(unity_shader("df12117e"),
                                     {"_UseRim: 1", "_RimColor" + colour, "_RimFresnelPower: 2", "_RimBorder: 0.49"})
                                 .rim;
    EXPECT_TRUE(near(light_at(liltoon, 0.3F), {0, 0, 0.25F}));
    const RimLight poiyomi =
        look_of(unity_shader("e"), {"_AlphaForceOpaque: 1", "_EnableRimLighting: 1", "_RimLightColor" + colour,
                                    "_RimWidth: 1", "_RimSharpness: 0.2"})
            .rim;
    EXPECT_TRUE(near(light_at(poiyomi, 0.6F), {0, 0, 0.25F}));
}

TEST_F(UnityProjectTest, ATiffIsNamedAndAPngBesideItStandsIn) {
    project.add("Art/coat.tif", '3', std::string("II*\0", 4) + "and so on");
    look_of(kUnityStandard, {unity_texture("_MainTex", '3')});
    for (const char* words : {"coat.tif", "TIFF format", "PNG of the same name", "--texture"}) {
        EXPECT_NE(join(loaded.avatar.warnings).find(words), std::string::npos) << words;
    }
    folder.write("Assets/Art/coat.png", one_pixel_png(0, 0, 200));
    EXPECT_EQ(join(open().warnings), "");
    EXPECT_EQ(colour_of(0), blue);

    folder.write("plain/coat.dds", "DDS and so on");
    const std::string model = folder.write("plain/Fox.fbx", text_fbx({"Body"}, "coat.dds")).string();
    EXPECT_NE(join(load_avatar(model).avatar.warnings).find("PNG of the same name"), std::string::npos);
    folder.write("plain/coat.png", one_pixel_png(0, 0, 200));
    loaded = load_avatar(model);
    EXPECT_EQ(colour_of(0), blue);
}

TEST_F(UnityProjectTest, APrefabNamesTheModelsThatAreLeftOutButNotItsAnimations) {
    project.add("Models/Fox.fbx", 'f', text_fbx({"Body", "Plane"}), UnityFiles::model_settings());
    project.add("Outfit.fbx", 'd', text_fbx({"Hat"}));
    project.add("Dance.fbx", 'e', text_fbx({"A", "B", "C"}));
    project.add(
        "Fox.prefab", 'c',
        prefab_instance('f', {}) + prefab_instance('d', {}, 78) +
            fmt::format("--- !u!111 &5\nAnimation:\n  m_Animation: {{fileID: 7400000, guid: {}}}\n", guid('e')));
    for (const std::string& file : {project.write(folder), (folder / "Assets/Fox.prefab").string()}) {
        EXPECT_NE(join(load_avatar(file).avatar.warnings).find("shows Fox.fbx without Outfit.fbx;"), std::string::npos);
    }
}

TEST_F(UnityProjectTest, FilesThatWindowsSavedAreRead) {
    add_second_mesh();
    project.add("Fox.prefab", 'c', prefab_instance('f', {{kPlaneRenderer, kFirstSlot, "b"}}));
    project.add("Art/red.png", '1', one_pixel_png(200, 0, 0), "TextureImporter:\n  filterMode: 0\n");
    for (auto& [name, bytes] : project.files) {
        if (!name.ends_with(".png") && !name.ends_with(".fbx")) {
            std::string saved = "\xEF\xBB\xBF";
            for (const std::string_view line : split(bytes, '\n')) {
                saved.append(line) += "\r\n";
            }
            bytes = saved;
        }
    }
    ASSERT_EQ(join(open().warnings), "");
    ASSERT_TRUE(colour_of(0) == red && colour_of(1) == blue);
    EXPECT_TRUE(loaded.avatar.surfaces[0].appearance.base_texture->nearest);
}

TEST_F(UnityProjectTest, AVariantTakesWhatItLeavesOutFromItsParent) {
    project.add("Materials/Base.mat", 'b', unity_material(kUnityStandard, {main_texture, "_Cutoff: 0.1", "_Mode: 1"}));
    const Appearance& look =
        look_of(kUnityStandard, {"_Cutoff: 0.3"}, fmt::format("m_Parent: {{guid: {}}}", guid('b')));
    EXPECT_EQ(colour_of(0), red);
    EXPECT_TRUE(look.alpha_mode == AlphaMode::kMask && look.alpha_cutoff == 0.3F);
}

TEST_F(UnityProjectTest, AMaterialFromUnity4IsRead) {
    std::string text = "Material:\n  m_ShaderKeywords: []\n  m_SavedProperties:\n    m_TexEnvs:\n";
    for (const char* name : {"_MainTex", "_Other"}) {
        text += fmt::format(
            "      data:\n        first:\n          name: {}\n        second:\n          m_Texture: {{guid: {}}}\n",
            name, guid('1'));
    }
    project.add("Materials/Fur.mat", 'a', text + "    m_Floats: {}\n");
    EXPECT_EQ(join(open().warnings), "");
    EXPECT_EQ(colour_of(0), red);
}

TEST_F(UnityProjectTest, OnlyAFurShaderBringsItsFur) {
    const std::vector<std::string> fur = {"_FurVector: {r: 0, g: 0, b: 1, a: 0.07}",
                                          "_Color: {r: 1, g: 0, b: 0, a: 1}"};
    look_of(unity_shader("55706696"), fur);
    EXPECT_EQ(loaded.materials[0].shell->length, 0.07F);
    EXPECT_EQ(loaded.materials[0].shell->tint, glm::vec3(1));
    look_of(unity_shader("df12117e"), fur);
    EXPECT_EQ(loaded.materials[0].name, "Default");
}

TEST_F(UnityProjectTest, APrefabGivesAMeshItsOwnMaterialAndShapeWeights) {
    add_second_mesh();
    project.add("Fox.prefab", 'c',
                prefab_instance('f', {{kPlaneRenderer, kFirstSlot, "b"}, {kModelRoot, "m_IsActive", "0"}}));
    ASSERT_EQ(open().surfaces.size(), 2U);
    EXPECT_TRUE(colour_of(0) == red && colour_of(1) == blue);
    EXPECT_EQ(loaded.avatar.surfaces[1].name, "Blue");

    project.add("Models/Fox.fbx", 'f', text_fbx({"Plane"}));
    project.add("Fox.prefab", 'c', prefab_instance('f', {{kPlaneRenderer, "m_BlendShapeWeights.Array.data[1]", "40"}}));
    for (const Morph& morph : open().mesh.morphs) {
        EXPECT_FLOAT_EQ(morph.rest_weight, morph.name == "blink" ? 0.4F : 0);
    }
}

TEST_F(UnityProjectTest, OtherPrefabsAreNamedAndOpenByTheirOwnFiles) {
    add_second_mesh();
    project.add("Fox.prefab", 'c', prefab_instance('f', {{kPlaneRenderer, kFirstSlot, "b"}}));
    project.add("Fox nude.prefab", 'd', prefab_instance('c', {{kPlaneRenderer ^ 77, "m_Enabled", "0"}}));
    project.add("Quest/F.prefab", 'e', prefab_instance('f', {}));
    EXPECT_EQ(open().surfaces.size(), 2U);
    EXPECT_NE(join(loaded.avatar.warnings).find("has the look of Fox.prefab"), std::string::npos);
    EXPECT_EQ(loaded.source->other_versions.size(), 2U);

    const Avatar variant = load_avatar((folder / "Assets/Fox nude.prefab").string()).avatar;
    EXPECT_EQ(variant.mesh.indices.size(), 3U);
    EXPECT_EQ(join(variant.warnings), "");
    EXPECT_TRUE(
        fails_with([&] { load_avatar(folder.write("Assets/Lamp.prefab", "").string()); }, {"Lamp.prefab", "no FBX"}));
}

TEST_F(UnityProjectTest, AnOldScenesOwnRenderersAreFollowed) {
    add_second_mesh("  fileIDToRecycleName:\n    4300000: Body\n    4300002: Plane\n");
    std::string scene = "%YAML 1.1\n";
    for (const int mesh : {0, 2}) {
        scene += fmt::format(R"(--- !u!1 &1{0}
GameObject:
  m_Name: Renamed
  m_IsActive: {0}
--- !u!137 &2{0}
SkinnedMeshRenderer:
  m_GameObject: {{fileID: 1{0}}}
  m_Materials:
  - {{fileID: 2100000, guid: {1}, type: 2}}
  m_Mesh: {{fileID: 430000{0}, guid: {2}, type: 3}}
)",
                             mesh, guid('b'), guid('f'));
    }
    project.add("Main.unity", 'c', scene);
    EXPECT_EQ(open().mesh.indices.size(), 3U);
    EXPECT_EQ(colour_of(0), blue);
}

TEST_F(UnityProjectTest, WhatIsMissingOrDamagedIsAWarning) {
    const auto warns = [&](std::string_view words) { return join(open().warnings).find(words) != std::string::npos; };
    project.add("Broken.prefab", 'c', fmt::format("\n--- !u!1001 &1\nPrefabInstance: {{guid: {}", guid('f')));
    project.add("Art/red.png", '9', "");
    EXPECT_TRUE(warns("_MainTex"));
    project.add("Materials/Fur.mat", 'a', std::string(80, '\0'));
    EXPECT_TRUE(warns("Force Text"));
    project.add("Materials/Fur.mat", 'b', "");
    EXPECT_TRUE(warns("materials of Coat are missing"));
}

TEST_F(UnityProjectTest, AnAvatarFolderDoesNotLookForAProjectRoundIt) {
    project.write(folder);
    loaded = load_avatar(folder.write("Assets/Models/avatar.json", R"({"model": "Fox.fbx"})").string());
    EXPECT_EQ(colour_of(0), Pixel());
}

}  // namespace floof::test
