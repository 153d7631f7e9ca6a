#include <nlohmann/json.hpp>

#include "document/export_avatar.h"
#include "document/save_avatar.h"
#include "document/surface_texture.h"
#include "folder/avatar_source.h"
#include "session_fixture.h"
#include "studio/files/merge.h"
#include "support/archives.h"
#include "support/errors.h"
#include "support/unity_files.h"

namespace floof {
namespace {

namespace fs = std::filesystem;

class DeliveredFiles : public test::SessionTest {
protected:
    /// -1 without a texture.
    static int red_of(const Document& document, std::size_t surface = 0) {
        const auto& use = document.avatar->surfaces.at(surface).appearance.base_texture;
        return use ? document.avatar->images.at(use->image).rgba[0] : -1;
    }

    fs::path picture(const std::string& name, std::uint8_t red) {
        return folder.write(name, test::one_pixel_png(red, 0, 0));
    }

    static void give(OpenDocument& document, const std::string& surface, const fs::path& file) {
        document.edit("Colours", [&](Document& current) { give_texture(current, surface, file); });
    }
};

TEST_F(DeliveredFiles, AFolderAndAnExportOutliveThePackage) {
    test::UnityFiles project;
    project.add("Art/red.png", '1', test::one_pixel_png(200, 0, 0), "  filterMode: 0\n");
    const Document opened =
        load_document(folder.write("Fox.unitypackage", test::unity_package(project.files)).string());
    fs::remove(folder / "Fox.unitypackage");
    fs::remove_all(folder / "cache");
    save_avatar(opened, folder / "first");
    save_avatar(load_document((folder / "first").string()), folder / "second");
    fs::remove_all(folder / "first");

    const Document saved = load_document((folder / "second").string());
    EXPECT_EQ(saved.avatar->surfaces[0].appearance, opened.avatar->surfaces[0].appearance);
    EXPECT_EQ(saved.avatar->images, opened.avatar->images);
    EXPECT_TRUE(saved.avatar->warnings.empty());
    EXPECT_TRUE(same_own_files(saved.source->model, opened.source->model));

    export_avatar(saved, folder / "fox.glb", false);
    const Document exported = load_document((folder / "fox.glb").string());
    ASSERT_EQ(red_of(exported), 200);
    EXPECT_TRUE(exported.avatar->surfaces[0].appearance.base_texture->nearest);
}

TEST_F(DeliveredFiles, AZipIsReloadedAndIsNeverSavedInto) {
    const auto write_zip = [&](std::uint8_t red) {
        const std::string glb = test::GlbBuilder(test::card(1)).texture({1, 1, {red, 0, 0, 255}}).bytes();
        return folder.write("a.zip", test::zip_file({{"a/avatar.json", R"({"model": "a.glb"})"}, {"a/a.glb", glb}}));
    };
    Session session(idle(write_zip(10).string()), {});
    EXPECT_EQ(session.document().folder(), fs::path());
    write_zip(20);
    EXPECT_TRUE(runs_until(session, [&] { return red_of(session.document().current()) == 20; }));
}

TEST_F(DeliveredFiles, AGivenPictureKeepsTheGroomAndIsUndone) {
    OpenDocument document(model, load_document(model));
    groom(document, 0.5F);
    give(document, "belly", picture("a.png", 70));
    EXPECT_TRUE(red_of(document.current(), 1) == 70 && red_of(document.current(), 0) == -1);
    EXPECT_EQ(document.current().avatar->surfaces[1].appearance.base_colour, glm::vec4(1));
    EXPECT_EQ(groomed_length(document.current()), 0.5F);
    document.undo();
    EXPECT_EQ(red_of(document.current(), 1), -1);
    EXPECT_EQ(groomed_length(document.current()), 0.5F);
}

TEST_F(DeliveredFiles, GivenPicturesAreSavedAndExportedThoughTheyShareAName) {
    Document document = load_document(model);
    apply_texture_flag(document, "coat=" + picture("old.png", 1).string());
    apply_texture_flag(document, "coat=" + picture("a=b/skin.png", 10).string());
    apply_texture_flag(document, "belly=" + picture("skin.png", 20).string());
    EXPECT_EQ(document.avatar->images.size(), 2U);
    fs::remove(folder / "skin.png");
    save_avatar(save_avatar(document, folder / "saved"), folder / "saved");
    const Document saved = load_document((folder / "saved").string());
    export_avatar(saved, folder / "out.glb", false);
    for (const Document& copy : {saved, load_document((folder / "out.glb").string())}) {
        EXPECT_EQ(std::vector({red_of(copy, 0), red_of(copy, 1), red_of(copy, 2)}), std::vector({10, 20, -1}));
        EXPECT_EQ(copy.avatar->surfaces[0].appearance.base_colour, glm::vec4(1));
        EXPECT_TRUE(copy.avatar->warnings.empty());
    }
}

TEST_F(DeliveredFiles, AToonSurfacesShadeFollowsItsNewPictureIntoAnExport) {
    for (const auto& [pointer, toon] :
         {std::pair("/materials/0/extensions/VRMC_materials_mtoon", R"({"shadeMultiplyTexture": {"index": 0}})"),
          {"/extensions/VRM",
           R"({"materialProperties": [{"shader": "VRM/MToon", "textureProperties": {"_ShadeTexture": 0}}]})"}}) {
        Document document = load_document(test::GlbBuilder(test::card(1))
                                              .texture({1, 1, {5, 0, 0, 255}})
                                              .set(pointer, toon)
                                              .save(folder / "toon.glb")
                                              .string());
        give_texture(document, "coat", picture("new.png", 90));
        export_avatar(document, folder / "out.glb", true);
        const Document exported = load_document((folder / "out.glb").string());
        const ToonShade& shade = exported.avatar->surfaces[0].appearance.shade.value();
        EXPECT_EQ(red_of(exported), 90);
        EXPECT_EQ(exported.avatar->images[shade.texture.value().image].rgba[0], 90);
    }
}

TEST_F(DeliveredFiles, AnUnsavedPictureSurvivesAReloadAndACrash) {
    OpenDocument document(model, load_document(model));
    give(document, "belly", picture("a.png", 70));
    picture("a.png", 80);
    std::vector<std::string> warnings;
    merge_avatar(document, load_document(model), warnings);
    EXPECT_EQ(red_of(document.current(), 1), 80);
    EXPECT_TRUE(document.unsaved());

    const std::shared_ptr<AutosaveSlot> slot = AutosaveSlot::make("cards");
    slot->write(unsaved_work(document));
    fs::remove(folder / "a.png");
    document = OpenDocument(model, load_document(model));
    slot->restore(document, warnings, {});
    EXPECT_EQ(document.current().source->model[0].path, model);
    save_avatar(document.current(), folder / "saved");
    EXPECT_EQ(red_of(load_document((folder / "saved").string()), 1), 80);
}

TEST_F(DeliveredFiles, AnAutosaveOfAnOlderModelTakesTheNewModelsMask) {
    const auto deliver = [&](int steps, std::uint8_t red) {
        folder.write("pet/model.glb", test::GlbBuilder(test::card(steps)).bytes());
        folder.write("pet/fur.json", R"({"shell": {"length": 0.05, "mask": "mask.png"}})");
        folder.write("pet/avatar.json", R"({"model": "model.glb", "surfaces": {"coat": {"preset": "fur.json"}}})");
        picture("pet/mask.png", red);
        return OpenDocument((folder / "pet").string(), load_document((folder / "pet").string()));
    };
    OpenDocument document = deliver(1, 10);
    document.edit("Length", [](Document& current) { current.materials[0].shell.value().length = 0.08F; });
    groom(document, 0.5F);
    const std::shared_ptr<AutosaveSlot> slot = AutosaveSlot::make("pet");
    slot->write(unsaved_work(document));

    document = deliver(2, 20);
    std::vector<std::string> warnings;
    slot->restore(document, warnings, {});
    const Material& restored = document.current().materials[0];
    EXPECT_EQ(restored.shell.value().length, 0.08F);
    EXPECT_EQ(restored.mask->rgba[0], 20);
    EXPECT_NEAR(groomed_length(document.current()), 0.5F, 1e-4F);
}

TEST_F(DeliveredFiles, ASavedPictureIsRemovedForGood) {
    const Document plain =
        load_document(test::GlbBuilder(test::card(1)).texture({1, 1, {5, 0, 0, 255}}).save(folder / "a.glb").string());
    const std::string saved = (folder / "saved").string();
    Document given = plain;
    give_texture(given, "coat", picture("first.png", 70));
    give_texture(given, "coat", picture("second.png", 80));
    save_avatar(given, saved);
    remove_texture(given, "coat");
    EXPECT_EQ(given.avatar->surfaces[0].appearance, plain.avatar->surfaces[0].appearance);
    EXPECT_EQ(given.avatar->images, plain.avatar->images);

    OpenDocument document(saved, load_document(saved));
    ASSERT_EQ(red_of(document.current()), 80);
    document.edit("Colours", [](Document& current) { remove_texture(current, "coat"); });
    std::vector<std::string> warnings;
    merge_avatar(document, load_document(saved), warnings);
    EXPECT_EQ(red_of(document.current()), 5);
    EXPECT_TRUE(document.unsaved());
    EXPECT_FALSE(save_avatar(document.current(), saved).source->document->contains("textures"));
    EXPECT_EQ(red_of(load_document(saved)), 5);
}

TEST_F(DeliveredFiles, ABadSurfaceOrPictureIsNamed) {
    Document document = load_document(model);
    const auto refuses = [&](const std::string& flag, std::string_view cause) {
        return test::fails_with([&] { apply_texture_flag(document, flag); }, {cause});
    };
    EXPECT_TRUE(refuses("tail=" + picture("a.png", 1).string(), "coat, belly, eyes"));
    EXPECT_TRUE(refuses("a.png", "coat=coat.png"));
    EXPECT_TRUE(refuses("coat=" + folder.write("text.png", "words").string(), "text.png"));
    EXPECT_EQ(red_of(document), -1);

    const Document lacking = load_document(
        folder.write("avatar.json", R"({"model": "cards.glb", "textures": {"coat": "gone.png"}})").string());
    EXPECT_NE(lacking.avatar->warnings.at(0).find("gone.png"), std::string::npos);
    EXPECT_EQ(save_avatar(lacking, folder / "again").source->document->at("textures").at("coat"), "gone.png");
}

}  // namespace
}  // namespace floof
