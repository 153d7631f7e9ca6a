
#include "presets.h"
#include "support/system.h"

namespace floof::test {
namespace {

/// One texel that has colour though its alpha is 0.
Image tiny_mask() {
    return {1, 1, {10, 128, 250, 0}};
}

TEST(TypedPictureNames, AreSavedAsTheyAre) {
    const ScratchFolder folder;
    for (const char* name : {"mask.png", "no_such_folder/mask.png"}) {
        save_preset({.shell = ShellParams{.mask = name}}, folder / "out/coat.json");
        EXPECT_EQ(load_json(folder / "out/coat.json")["shell"]["mask"], name);
    }
}

TEST_F(Presets, WithoutAShellAreBareAndNamedAfterTheirFile) {
    const Material material = load("");
    EXPECT_EQ(material.name, "coat");
    EXPECT_FALSE(resolved_shell(material, 1).enabled);
    EXPECT_FALSE(saved_and_loaded(material).shell);
}

TEST_F(Presets, WarnOfUnknownKeysAndKeepThemThroughASave) {
    Material material = load(R"("descripton": "x", "strands": {"count": 5}, "sprite": {"cards": [1, 2]},
                                "shell": {"lenght": 0.3, "gloss": 0.5})");
    const auto warned = [&](std::string_view typed, std::string_view nearest) {
        return std::ranges::any_of(material.warnings, [&](const std::string& warning) {
            return std::ranges::all_of(std::array<std::string_view, 3>{"coat.json", typed, nearest},
                                       [&](auto word) { return warning.find(word) != std::string::npos; });
        });
    };
    EXPECT_TRUE(warned("lenght", "length"));
    EXPECT_TRUE(warned("descripton", "description"));
    EXPECT_EQ(material.shell->length, ShellParams{}.length);

    apply_setting(material, "shell.rim=2");
    const Json saved = *saved_and_loaded(material).document;
    EXPECT_EQ(saved.at("shell"), Json::parse(R"({"lenght": 0.3, "gloss": 0.5, "rim": 2})"));
    for (const char* key : {"descripton", "strands", "sprite"}) {
        EXPECT_EQ(saved.at(key), material.document->at(key));
    }
    EXPECT_EQ(saved.at("format"), "floof.material");
    EXPECT_EQ(saved.at("version"), 1);
}

TEST_F(Presets, OfANewerVersionOrAnotherShapeAreRefused) {
    EXPECT_TRUE(fails_with([&] { load(R"("version": 2, "shell": {"length": "long"})"); }, {"coat.json", "newer"}));
    EXPECT_TRUE(fails_with([&] { load(R"("format": "floof.avatar")"); }, {"coat.json", "floof.material"}));
    EXPECT_TRUE(fails_with([&] { load(R"("shell": [])"); }, {"coat.json", "shell", "object"}));
    EXPECT_TRUE(fails_with([&] { load(R"("name": 3)"); }, {"coat.json", "name", "text"}));
    EXPECT_TRUE(fails_with([&] { load(R"("reference_height": -1)"); }, {"coat.json", "reference_height"}));
    EXPECT_TRUE(fails_with([&] { load_preset(folder.write("list.json", "[]")); }, {"list.json"}));
}

TEST_F(Presets, FindTheirMaskFromWhereverTheyAreSaved) {
    save_png(tiny_mask(), folder / "masks/fur.png");
    for (const char* path : {R"("masks/fur.png")", R"("masks\\fur.png")"}) {
        const Material material = load_shell("mask", path);
        EXPECT_EQ(*material.mask, tiny_mask());
        EXPECT_EQ(saved_and_loaded(material).document->at("shell").at("mask"), "masks/fur.png");
        const Material moved = saved_and_loaded(material, "far/away/copy.json");
        EXPECT_EQ(moved.document->at("shell").at("mask"), "fur.png");
        EXPECT_EQ(*moved.mask, tiny_mask());
    }
}

TEST_F(Presets, KeepTheNameOfAMaskThatIsALink) {
    FLOOF_SKIP_WITHOUT_LINKS();
    save_png(tiny_mask(), folder / "store/3f9a.png");
    std::filesystem::create_symlink("store/3f9a.png", folder / "fur.png");
    EXPECT_EQ(saved_and_loaded(load_shell("mask", R"("fur.png")")).document->at("shell").at("mask"), "fur.png");
}

TEST_F(Presets, NameAMaskThatCannotBeRead) {
    folder.write("broken.png", "not a picture");
    EXPECT_TRUE(fails_with([&] { load_shell("mask", R"("gone.png")"); }, {"coat.json", "shell.mask", "gone.png"}));
    EXPECT_TRUE(fails_with([&] { load_shell("mask", R"("broken.png")"); }, {"coat.json", "shell.mask", "broken.png"}));
}

TEST_F(Presets, LoseTheirMaskOnlyWhenItIsCleared) {
    save_png(tiny_mask(), folder / "fur.png");
    Material material = load_shell("mask", R"("fur.png")");
    EXPECT_THROW(apply_setting(material, "shell.mask=gone.png"), Error);
    EXPECT_TRUE(material.mask && saved_and_loaded(material).mask);
    apply_setting(material, "shell.mask=");
    EXPECT_FALSE(material.mask || saved_and_loaded(material).mask);
}

TEST_F(Presets, ScaleLengthsOnlyWithAReferenceHeight) {
    Material material = load(R"("reference_height": 1.5, "shell": {"length": 0.25, "density": 500, "gravity": 1})");
    EXPECT_TRUE((resolved_shell(material, 3) == ShellParams{.length = 0.5F, .gravity = 1, .density = 250}));
    EXPECT_TRUE(resolved_shell(material, 0) == material.shell);
    EXPECT_EQ(saved_and_loaded(material).reference_height, 1.5F);
    material.reference_height = 0;
    EXPECT_TRUE(resolved_shell(saved_and_loaded(material), 80) == material.shell);
}

TEST_F(Presets, AreLeftWholeByASaveThatFails) {
    FLOOF_SKIP_WITHOUT_FULL_DISK();
    Material material = load_shell("length", "0.25");
    apply_setting(material, "shell.length=1");
    const auto save = [&] {
        const auto full = fill_disk();
        save_preset(material, material.file);
    };
    EXPECT_TRUE(fails_with(save, {"coat.json"}));
    EXPECT_EQ(load_preset(material.file).shell->length, 0.25F);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(Presets, AreFoundByNameOrByPath) {
    folder.write("fox.json", R"({"name": "Mine"})");
    EXPECT_EQ(load_material("fox.json", folder.path()).name, "Mine");
    EXPECT_EQ(load_material("Fox", folder.path()).name, "Red fox");
    EXPECT_TRUE(fails_with([] { load_material("wolff"); }, {"wolff", R"("wolf")"}));
}

TEST_F(Presets, ThatAreBundledLoadCleanlyAndSuitAnyScale) {
    EXPECT_GE(bundled_presets().size(), 12U);
    for (const std::string& name : bundled_presets()) {
        const Material material = load_material(name);
        EXPECT_EQ(material.warnings, std::vector<std::string>());
        EXPECT_TRUE((material.shell || material.sprite) && material.reference_height > 0 &&
                    !material.description.empty())
            << name;
        EXPECT_TRUE(saved_and_loaded(material).shell == material.shell) << name;
    }
    EXPECT_EQ(load_material("default").shell->vertex_color, "auto");
}

}  // namespace
}  // namespace floof::test
