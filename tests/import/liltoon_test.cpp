#include "core/text.h"
#include "import/import_preset.h"
#include "material/preset_file.h"
#include "support/avatars.h"
#include "support/errors.h"

namespace floof::test {
namespace {

constexpr const char* kHead = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

const std::string kMaterial = kHead + std::string(R"(--- !u!114 &-42
MonoBehaviour:
  m_Name:
  version: 7
--- !u!21 &2100000
Material:
  m_Name: "Tail \u00E9\uD83E\uDD8A"
  m_Shader: {fileID: 4800000, guid: 0123456789abcdef0123456789abcdef,
    type: 3}
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs:
    - _FurLengthMask:
        m_Texture: {fileID: 2800000, guid: 11111111111111111111111111111111, type: 3}
        m_Scale: {x: 1, y: 1}
    - _FurMask:
        m_Texture: {fileID: 0}
    - _FurNoiseMask:
        m_Texture: {fileID: 2800000, guid: 22222222222222222222222222222222, type: 3}
    m_Ints: []
    m_Floats:
    - _FurAO: 0.6
    - _FurGravity: 0.4
    - _FurLayerNum: 3
    - _FurRandomize: 2.5
    - _FurTouchStrength: 0.5
    - _FurZWrite: 0
    - _UseMatCap: 1
    - _UseGlitter: 0
    m_Colors:
    - _FurRimColor: {r: 2, g: 1, b: 0, a: 0.5}
    - _FurVector: {r: 0.1, g: -0.25, b: 0.5, a: 3.5e-2}
)");

const std::string kPreset = kHead + std::string(R"(--- !u!114 &11400000
MonoBehaviour:
  m_Name: Short
  colors:
  - name: _Color
    value: {r: 1, g: 0.5, b: 0.25, a: 1}
  vectors:
  - name: _FurVector
    value: {x: 0, y: 0, z: 1, w: 0.01}
  floats:
  - name: _FurLayerNum
    value: 1
  textures: []
)");

bool lists(const ImportedPreset& imported, std::string_view property) {
    return join(imported.not_carried_over).find(property) != std::string::npos;
}

}  // namespace

TEST(LilToon, AMaterialGivesItsFurAndListsTheRest) {
    const ScratchFolder folder;
    const ImportedPreset imported = import_preset(folder.write("tail.mat", kMaterial));
    const ShellParams& shell = imported.material.shell.value();
    EXPECT_TRUE(imported.material.name.starts_with("Tail é"));
    EXPECT_TRUE(near({shell.comb_u, shell.comb_v, shell.length}, {0.2F, -0.5F, 0.035F}, 1e-6F));
    EXPECT_TRUE(near({shell.gravity, shell.opacity, shell.tousle}, {0.4F, 0.6F, 1}));
    EXPECT_TRUE(near(shell.rim_color * shell.rim, {1, 0.5F, 0}));
    EXPECT_EQ(imported.material.reference_height, 0);
    for (const char* left :
         {"_FurNoiseMask", "_FurLengthMask", "_FurTouchStrength", "_FurRandomize", "_FurZWrite", "_UseMatCap"}) {
        EXPECT_TRUE(lists(imported, left)) << left;
    }
    for (const char* carried : {"_FurAO", "_FurGravity", "_FurVector", "_FurMask", "_UseGlitter"}) {
        EXPECT_FALSE(lists(imported, carried)) << carried;
    }
}

TEST(LilToon, APresetsLayerNumberIsADensityAndNotACountOfShells) {
    const ScratchFolder folder;
    const ShellParams sparse = import_preset(folder.write("short.asset", kPreset)).material.shell.value();
    const ShellParams dense = import_preset(folder.write("tail.mat", kMaterial)).material.shell.value();
    EXPECT_EQ(sparse.length, 0.01F);
    EXPECT_EQ(sparse.tint, glm::vec3(1, 0.5F, 0.25F));
    EXPECT_LT(sparse.density, dense.density);
    EXPECT_TRUE(sparse.layers == dense.layers && sparse.layers >= 16);
}

TEST(LilToon, TheLengthMaskIsFoundInItsProjectAndSavedBesideThePreset) {
    const ScratchFolder folder;
    save_png({1, 1, {70, 0, 0, 255}}, folder / "Assets/Art/length.png");
    folder.write("Assets/Art/length.png.meta", "fileFormatVersion: 2\nguid: 11111111111111111111111111111111\n");
    std::string from_windows = "\xEF\xBB\xBF";
    for (const std::string_view line : split(kMaterial, '\n')) {
        from_windows.append(line) += "\r\n";
    }
    const ImportedPreset imported = import_preset(folder.write("Assets/Fox/Coats/tail.mat", from_windows));
    EXPECT_FALSE(lists(imported, "_FurLengthMask"));
    save_preset(imported.material, folder / "out/tail.json");
    std::filesystem::remove_all(folder / "Assets");
    EXPECT_EQ(*load_preset(folder / "out/tail.json").mask, Image(1, 1, {255, 255, 255, 70}));
}

TEST(LilToon, OtherFilesAreRefusedWithTheCause) {
    const ScratchFolder folder;
    const auto refuses = [&](const std::string& text, std::string_view cause) {
        return fails_with([&] { import_preset(folder.write("a.mat", text)); }, {"a.mat", cause});
    };
    EXPECT_TRUE(refuses("Material:\n  m_Name: Stone\n", "no lilToon fur"));
    EXPECT_TRUE(refuses(std::string(40, '\0'), "Force Text"));
    EXPECT_TRUE(refuses("Material:\n  a: {b: 1\n  c: 2\n", "line 3"));
    EXPECT_TRUE(refuses(std::string(200, '['), "too deep"));
    EXPECT_TRUE(refuses("MonoBehaviour:\n  floats:\n  - name: _FurAO\n    value: dark\n", "floats[0].value"));
}

}  // namespace floof::test
