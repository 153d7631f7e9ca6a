#include "document/save_avatar.h"

#include <nlohmann/json.hpp>

#include "core/file_names.h"
#include "core/output_guard.h"
#include "document/earlier_save.h"
#include "material/preset_file.h"
#include "support/avatars.h"
#include "support/errors.h"
#include "support/system.h"
#include "support/unity_files.h"

namespace floof::test {
namespace fs = std::filesystem;
namespace {

Image grey(std::uint8_t level) {
    return {2, 2, std::vector<std::uint8_t>(16, level)};
}

std::set<std::string> files_in(const fs::path& folder) {
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_directory() && entry.path().filename() != ".floof-files.json") {
            names.insert(entry.path().lexically_relative(folder).generic_string());
        }
    }
    return names;
}

using Names = std::set<std::string>;

}  // namespace

class SaveAvatar : public testing::Test {
protected:
    SaveAvatar() {
        fs::create_directories(scratch_ / "from");
        GlbBuilder(card(1), "Fur").mesh(card(1), "Eye").save(scratch_ / "from/rex.glb");
        save_png(grey(10), scratch_ / "from/pictures/spots.png");
        scratch_.write("from/coat.json", R"({"shell": {"length": 0.03, "mask": "pictures/spots.png"}, "by": "me"})");
    }

    Document open(const std::string& keys = R"("surfaces": {"Fur": {"preset": "coat.json"}})") const {
        return load_document(scratch_.write("from/avatar.json", R"({"model": "rex.glb", )" + keys + "}").string());
    }

    ScratchFolder scratch_;
    fs::path folder_ = scratch_ / "to";
};

TEST_F(SaveAvatar, NeedsNothingOutsideTheFolderEvenIfTheOriginalsWentFirst) {
    const Document document = open();
    const std::string model = read_file(scratch_ / "from/rex.glb", 1U << 20U);
    fs::remove_all(scratch_ / "from");
    save_avatar(document, folder_);
    fs::rename(folder_, scratch_ / "moved");

    EXPECT_EQ(files_in(scratch_ / "moved"), Names({"avatar.json", "coat.json", "rex.glb", "spots.png"}));
    EXPECT_TRUE(file_holds(scratch_ / "moved/rex.glb", model));
    const Document again = load_document((scratch_ / "moved").string());
    EXPECT_EQ(again.materials[0].shell->length, 0.03F);
    EXPECT_EQ(*again.materials[0].mask, grey(10));
    EXPECT_TRUE(is_bare(again.materials[1]));
}

TEST_F(SaveAvatar, KeepsACorrectedRigAndCorrectsNoneThatWasSavedWithout) {
    GlbBuilder model(card(2), "Fur");
    bind_to_all(model, add_chain(model, -1, {"Rex_Hips", "Rex_Head"}, {0, 0.5F, 0}));
    save_avatar(load_document(model.save(scratch_ / "from/rex.glb").string()), folder_);
    EXPECT_TRUE(load_document(folder_.string()).avatar->rig.human_bones.contains("head"));
    EXPECT_TRUE(open().avatar->rig.human_bones.empty());
}

TEST_F(SaveAvatar, AModelIsTheSameAsItsFolderThatWasSavedWithoutACorrectedRig) {
    GlbBuilder model(card(2), "Fur");
    bind_to_all(model, add_chain(model, -1, {"Rex_Hips", "Rex_Head"}, {0, 0.5F, 0}));
    const fs::path file = model.save(scratch_ / "from/rex.glb");
    save_avatar(open(), folder_);
    const Document given = load_document(file.string());
    save_avatar(with_tuning_of(find_earlier_save(given, folder_).value(), given), folder_);
    EXPECT_TRUE(load_document(folder_.string()).avatar->rig.human_bones.empty()) << "it stays as it was saved";
}

class SaveRenamedPicture : public SaveAvatar {
protected:
    SaveRenamedPicture() { scratch_.write("from/rex.mtl", "newmtl A\nmap_Kd coat_05.png\n"); }

    Document open_model() const { return load_document(model_.string()); }
    void save_again() const {
        save_avatar(with_tuning_of(find_earlier_save(open_model(), folder_).value(), open_model()), folder_);
    }
    std::vector<Image> saved_images() const { return load_document(folder_.string()).avatar->images; }

    const fs::path model_ =
        scratch_.write("from/rex.obj", "mtllib rex.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl A\nf 1/1 2/1 3/1\n");
};

TEST_F(SaveRenamedPicture, TheFolderKeepsItWithoutAWarning) {
    save_png(grey(7), scratch_ / "from/coat_5.png");
    save_avatar(open_model(), folder_);
    EXPECT_EQ(saved_images(), std::vector({grey(7)}));
    EXPECT_TRUE(load_document(folder_.string()).avatar->warnings.empty());
    EXPECT_TRUE(find_earlier_save(open_model(), folder_).has_value());
}

TEST_F(SaveRenamedPicture, ItIsKeptWhenTheModelsOwnFolderBecomesTheAvatars) {
    save_png(grey(7), scratch_ / "from/coat_5.png");
    save_avatar(open_model(), scratch_ / "from");
    EXPECT_EQ(load_document((scratch_ / "from").string()).avatar->images, std::vector({grey(7)}));
}

TEST_F(SaveRenamedPicture, AFolderThatWasSavedWithoutItTakesNoStrayAndIsStillTheSameModel) {
    save_avatar(open_model(), folder_);
    save_png(grey(7), folder_ / "model/coat_5.png");
    EXPECT_TRUE(saved_images().empty());
    save_png(grey(7), scratch_ / "from/coat_5.png");
    EXPECT_TRUE(find_earlier_save(open_model(), folder_).has_value());
}

TEST_F(SaveRenamedPicture, OneElsewhereInAUnityProjectIsTakenByAModelButNotByItsOlderFolder) {
    const fs::path older = scratch_ / "Assets/Saved";
    fs::create_directories(scratch_ / "Assets/Art");
    save_avatar(open_model(), older);
    save_png(grey(7), scratch_ / "Assets/Art/coat_05.png");
    EXPECT_TRUE(load_document(older.string()).avatar->images.empty());

    fs::rename(scratch_ / "from", scratch_ / "Assets/Rex");
    const Document in_project = load_document((scratch_ / "Assets/Rex/rex.obj").string());
    EXPECT_TRUE(find_earlier_save(in_project, older).has_value());
    save_avatar(in_project, folder_);
    EXPECT_EQ(saved_images(), std::vector({grey(7)}));
}

TEST_F(SaveRenamedPicture, TheModelIsTheSameAsAFolderThatHasGainedThePictureButNotOneWithAnother) {
    save_avatar(open_model(), folder_);
    save_png(grey(7), folder_ / "model/coat_05.png");
    EXPECT_TRUE(find_earlier_save(open_model(), folder_).has_value());
    save_png(grey(8), scratch_ / "from/coat_05.png");
    EXPECT_THROW(find_earlier_save(open_model(), folder_), Error);
}

TEST_F(SaveRenamedPicture, AFolderTakesUpOneThatWasMissing) {
    save_avatar(open_model(), folder_);
    save_png(grey(7), scratch_ / "from/coat_05.png");
    save_again();
    EXPECT_EQ(saved_images(), std::vector({grey(7)}));
}

TEST_F(SaveRenamedPicture, AFolderTakesUpAPngInPlaceOfATiffButNotAnotherPngAfterIt) {
    scratch_.write("from/rex.mtl", "newmtl A\nmap_Kd coat.tif\n");
    scratch_.write("from/coat.tif", std::string("II*\0", 4));
    save_avatar(open_model(), folder_);
    save_png(grey(7), scratch_ / "from/coat.png");
    save_again();
    EXPECT_EQ(saved_images(), std::vector({grey(7)}));
    save_png(grey(8), scratch_ / "from/coat.png");
    EXPECT_THROW(find_earlier_save(open_model(), folder_), Error);
}

TEST_F(SaveRenamedPicture, AFolderTakesUpAMendedPictureAndKeepsItsOwnWhenThatIsDamagedAgain) {
    scratch_.write("from/coat_05.png", encode_png(grey(7)).substr(0, 30));
    save_avatar(open_model(), folder_);
    save_png(grey(7), scratch_ / "from/coat_05.png");
    save_again();
    EXPECT_EQ(saved_images(), std::vector({grey(7)}));
    scratch_.write("from/coat_05.png", "8BPS");
    save_again();
    EXPECT_EQ(saved_images(), std::vector({grey(7)}));
}

TEST_F(SaveRenamedPicture, AFolderLosesNoPictureForTheSakeOfAnotherUnlessItIsForced) {
    scratch_.write("from/rex.mtl", "newmtl A\nmap_Kd body.png\nmap_Ke shirt.png\n");
    save_png(grey(7), scratch_ / "from/body.png");
    save_avatar(open_model(), folder_);
    fs::remove(scratch_ / "from/body.png");
    save_png(grey(8), scratch_ / "from/shirt.png");
    save_again();
    EXPECT_EQ(saved_images(), std::vector({grey(7)}));
    set_forced(true);
    save_again();
    set_forced(false);
    EXPECT_EQ(saved_images(), std::vector({grey(8)}));
}

TEST_F(SaveRenamedPicture, AStandInThatIsDamagedIsNamed) {
    scratch_.write("from/coat_5.png", "no picture");
    EXPECT_NE(open_model().avatar->warnings.back().find("coat_5.png: not an image"), std::string::npos);
}

TEST_F(SaveAvatar, AUnityModelsFolderTakesUpAPictureThatWasMissingButNotAnotherMaterial) {
    const ScratchFolder unity;
    UnityFiles project;
    const std::string model = project.write(unity);
    const fs::path red = fs::path(model).parent_path() / "../Art/red.png";
    ASSERT_TRUE(fs::remove(red));
    fs::remove(red.string() + ".meta");
    save_avatar(load_document(model), folder_);
    ASSERT_TRUE(load_document(folder_.string()).avatar->images.empty());

    const Document given = load_document(project.write(unity));
    save_avatar(with_tuning_of(find_earlier_save(given, folder_).value(), given), folder_);
    EXPECT_EQ(load_document(folder_.string()).avatar->images.size(), 1);

    project.add("Materials/Fur.mat", 'a', unity_material(kUnityStandard, {}));
    EXPECT_THROW(find_earlier_save(load_document(project.write(unity)), folder_), Error);
}

TEST_F(SaveAvatar, AUnityModelThatWearsAnotherMaterialHasChangedThoughItsFilesAreOthers) {
    const ScratchFolder unity;
    UnityFiles project;
    project.add("Materials/Plain.mat", 'b', unity_material(kUnityStandard, {}));
    save_avatar(load_document(project.write(unity)), folder_);
    std::string& settings = project.files["Assets/Models/Fox.fbx.meta"];
    settings.replace(settings.find(guid('a')), guid('a').size(), guid('b'));
    EXPECT_THROW(find_earlier_save(load_document(project.write(unity)), folder_), Error);
}

TEST_F(SaveAvatar, UnityFilesAreKnownByTheirGuidsWhateverTheirNames) {
    UnityFiles project;
    project.add("Materials/Fur.mat", 'a',
                unity_material(kUnityStandard, {unity_texture("_MainTex", '2'), unity_texture("_OcclusionMap", '1')}));
    const std::array<ScratchFolder, 3> unity;
    save_avatar(load_document(project.write(unity[0])), folder_);

    project.add("More/red.png", '2', one_pixel_png(0, 0, 200));
    EXPECT_TRUE(find_earlier_save(load_document(project.write(unity[1])), folder_).has_value());

    project.files.erase("Assets/Materials/Fur.mat");
    project.files.erase("Assets/Materials/Fur.mat.meta");
    project.add("Materials/Renamed.mat", 'a', unity_material(kUnityStandard, {}));
    EXPECT_THROW(find_earlier_save(load_document(project.write(unity[2])), folder_), Error);
}

TEST_F(SaveRenamedPicture, ALostPictureIsKeptAsACopy) {
    save_png(grey(7), scratch_ / "from/coat_05.png");
    save_avatar(open_model(), folder_);
    const Document earlier = load_document(folder_.string());
    EXPECT_TRUE(back_up_lost_files(earlier, open_model()).empty());
    fs::remove(scratch_ / "from/coat_05.png");
    const std::vector<fs::path> copies = back_up_lost_files(earlier, open_model());
    set_forced(true);
    save_again();
    set_forced(false);
    ASSERT_EQ(copies.size(), 1);
    EXPECT_EQ(load_image(copies[0]), grey(7));
}

TEST_F(SaveRenamedPicture, AFolderGivesUpAPictureThatIsGoneOnlyIfItIsForced) {
    save_png(grey(7), scratch_ / "from/coat_05.png");
    save_avatar(open_model(), folder_);
    fs::remove(scratch_ / "from/coat_05.png");
    save_again();
    EXPECT_EQ(saved_images(), std::vector({grey(7)}));
    set_forced(true);
    save_again();
    set_forced(false);
    EXPECT_TRUE(saved_images().empty());
}

TEST_F(SaveAvatar, KeepsUnknownKeysAndSurfaces) {
    save_avatar(open(R"("licence": {"by": "me"}, "eye_degrees": 9,
        "surfaces": {"Fur": {"preset": "wolf", "note": 1}, "Tail": {"preset": "coat.json"}})"),
                folder_);
    const Json document = load_json(folder_ / "avatar.json");
    EXPECT_EQ(document["licence"]["by"], "me");
    EXPECT_EQ(document["eye_degrees"], 9);
    EXPECT_EQ(document["surfaces"]["Fur"]["note"], 1);
    EXPECT_EQ(document["surfaces"]["Fur"]["preset"], "wolf.json");
    EXPECT_EQ(load_json(folder_ / document["surfaces"]["Tail"]["preset"].get<std::string>())["by"], "me");
}

TEST_F(SaveAvatar, BringsLinkedFilesFromWhereverTheyWereFound) {
    save_png(grey(1), scratch_ / "a/skin.png");
    save_png(grey(2), scratch_ / "b/skin.png");
    save_png(grey(3), scratch_ / "from/Textures/NOSE.png");
    scratch_.write("from/rex.mtl", "newmtl A\nmap_Kd ../a/skin.png\nnewmtl B\nmap_Kd " +
                                       (scratch_ / "b/skin.png").string() + "\nnewmtl C\nmap_Kd C:\\art\\nose.png\n");
    const std::string face = "\nf 1/1 2/1 3/1\n";
    const fs::path model =
        scratch_.write("from/rex.obj", "mtllib rex.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl A" + face +
                                           "usemtl B" + face + "usemtl C" + face);
    const Document document = load_document(model.string());
    save_avatar(document, folder_);
    for (const char* original : {"a", "b", "from"}) {
        fs::remove_all(scratch_ / original);
    }
    const Document again = load_document(folder_.string());
    EXPECT_EQ(again.avatar->images, std::vector({grey(1), grey(2), grey(3)}));
    const Names before = files_in(folder_);
    save_avatar(again, folder_);
    EXPECT_EQ(files_in(folder_), before);
}

TEST_F(SaveAvatar, RewritesOnlyWhatChanged) {
    Document document = open();
    save_avatar(document, folder_);
    for (const std::string& name : files_in(folder_)) {
        fs::create_hard_link(folder_ / name, scratch_ / name);
    }
    apply_setting(document.materials[0], "shell.length=0.05");
    save_avatar(document, folder_);
    EXPECT_EQ(files_in(folder_), Names({"avatar.json", "coat.json", "rex.glb", "spots.png"}));
    EXPECT_TRUE(fs::equivalent(folder_ / "rex.glb", scratch_ / "rex.glb"));
    EXPECT_TRUE(fs::equivalent(folder_ / "spots.png", scratch_ / "spots.png"));
    EXPECT_EQ(load_preset(folder_ / "coat.json").shell->length, 0.05F);
    EXPECT_FALSE(load_json(folder_ / "avatar.json").contains("saving"));
}

TEST_F(SaveAvatar, InPlaceKeepsTheCommentsOfAnUnchangedPreset) {
    const std::string typed = "{\"shell\": {\"mask\": \"pictures/spots.png\"} // mine\n}";
    scratch_.write("from/coat.json", typed);
    Document document = open();
    const Names before = files_in(scratch_ / "from");
    save_avatar(document, scratch_ / "from/");
    EXPECT_TRUE(file_holds(scratch_ / "from/coat.json", typed));

    document.materials[1] = document.materials[0];
    apply_setting(document.materials[0], "shell.gloss=0.9");
    const Document saved = save_avatar(document, scratch_ / "from");
    EXPECT_EQ(load_preset(scratch_ / "from/coat.json").shell->gloss, 0.9F);
    EXPECT_EQ(saved.materials[1].file.filename(), "coat 2.json");
    EXPECT_EQ(files_in(scratch_ / "from").size(), before.size() + 1);
}

TEST_F(SaveAvatar, CleansItsOwnStaleFilesAndNeverTheUsers) {
    scratch_.write("to/rex.glb", "another model");
    scratch_.write("to/wolf.json", "notes");
    Document document = open();
    save_avatar(document, folder_);
    save_png(grey(99), folder_ / "spots.png");
    document.materials[0] = load_material("wolf");
    save_avatar(document, folder_);
    EXPECT_EQ(files_in(folder_),
              Names({"avatar.json", "rex.glb", "rex 2.glb", "spots.png", "wolf.json", "wolf 2.json"}));
    EXPECT_TRUE(file_holds(folder_ / "rex.glb", "another model") && file_holds(folder_ / "wolf.json", "notes"));
}

TEST_F(SaveAvatar, AStrangersFolderCannotReachOutsideItself) {
    FLOOF_SKIP_WITHOUT_LINKS();
    const std::string preset = R"({"shell": {}})";
    for (const char* name : {"outside/up.json", "outside/linked.json", "outside/deep.json", "outside/manifest"}) {
        scratch_.write(name, preset);
    }
    const fs::path from = scratch_ / "from";
    fs::create_symlink("../outside/linked.json", from / "linked.json");
    fs::create_symlink("../outside/manifest", from / ".floof-files.json");
    fs::create_directory_symlink("../outside", from / "door");
    fs::create_directory_symlink("../outside", from / ".floof-saving");
    const Names before = files_in(scratch_ / "outside");
    for (const std::string& link : Names{"../outside/up.json", "linked.json", "door/deep.json",
                                         (scratch_ / "outside/up.json").generic_string()}) {
        Document document = open(R"("saving": true, "surfaces": {"Fur": {"preset": ")" + link + R"("}})");
        apply_setting(document.materials[0], "shell.length=0.05");
        document.materials[1] = {.name = "../outside/$(new)", .shell = ShellParams{}};
        save_avatar(document, from);
        EXPECT_EQ(load_document(from.string()).materials[0].shell->length, 0.05F) << link;
    }
    EXPECT_EQ(files_in(scratch_ / "outside"), before);
    for (const std::string& name : before) {
        EXPECT_TRUE(file_holds(scratch_ / "outside" / name, preset)) << name;
    }
}

TEST_F(SaveAvatar, AStrangersLedgerDeletesNothingOutside) {
    FLOOF_SKIP_WITHOUT_LINKS();
    Document document = open();
    save_avatar(document, folder_);
    fs::copy_file(folder_ / "rex.glb", scratch_ / "mine.glb");
    fs::create_directory_symlink("..", folder_ / "door");
    Json manifest = load_json(folder_ / ".floof-files.json");
    for (const std::string& name : Names{"../mine.glb", "door/mine.glb", (scratch_ / "mine.glb").string()}) {
        manifest[name] = Json(manifest["rex.glb"]);
    }
    save_json(manifest, folder_ / ".floof-files.json");
    save_avatar(document, folder_);
    EXPECT_TRUE(fs::exists(scratch_ / "mine.glb"));
}

TEST_F(SaveAvatar, RefusesToReplaceANewerVersion) {
    scratch_.write("to/avatar.json", R"({"format": "floof.avatar", "version": 2})");
    EXPECT_TRUE(fails_with([&] { save_avatar(open(), folder_); }, {"avatar.json", "newer"}));
    EXPECT_EQ(files_in(folder_), Names({"avatar.json"}));
}

}  // namespace floof::test
