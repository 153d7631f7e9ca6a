#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/output_guard.h"
#include "document/avatar_name.h"
#include "document/save_avatar.h"
#include "material/preset_file.h"
#include "session_fixture.h"
#include "studio/previews/avatar_thumbnail.h"
#include "studio/settings/recent_files.h"
#include "support/errors.h"

namespace floof {
namespace {
namespace fs = std::filesystem;

class Library : public test::SessionTest {
protected:
    /// The studio's files, with nothing that draws.
    struct Files {
        explicit Files(std::optional<std::string> avatar) : options(small(std::move(avatar))) {}

        StudioOptions options;
        Notices notices;
        SettingsStore settings{options, true, notices};
        Workspace workspace{options, settings, notices, {}};
    };

    fs::path add_mine(const std::string& name) {
        fs::path place = new_avatar_folder(name);
        save_avatar(with_avatar_name(load_document(model), name), place);
        return place;
    }

    static std::vector<std::string> labels(AvatarOrigin origin, const std::vector<std::string>& recent = {}) {
        std::vector<std::string> found;
        for (const AvatarCard& card : list_avatars(recent)) {
            if (card.origin == origin) {
                found.push_back(card.label + (card.problem.empty() ? "" : "!"));
            }
        }
        return found;
    }

    using Names = std::vector<std::string>;
};

TEST_F(Library, ListsEachAvatarOnceByItsPlainNameAndMarksTheDamaged) {
    const fs::path frost = add_mine("Frost");
    add_mine("ash");
    folder.write("data/floof/avatars/broken/avatar.json", "{\"name\": ");
    folder.write("data/floof/avatars/newer/avatar.json", R"({"format": "floof.avatar", "version": 99})");
    folder.write("data/floof/avatars/no file/notes.txt", "");
    folder.write("data/floof/avatars/being saved/.floof-saving/model.glb", "");
    folder.write("data/floof/avatars/Old one/avatar.json", R"({"Name": "Fox"})");
    const Names recent = {model, "fox", resolved(frost / "avatar.json"), folder.write("preset.json", "{}").string(),
                          (folder / "gone.glb").string()};
    EXPECT_EQ(labels(AvatarOrigin::kMine, recent),
              (Names{"ash", "broken!", "Old one (Fox)", "Frost", "newer!", "no file!"}));
    EXPECT_EQ(labels(AvatarOrigin::kBundled, recent), (Names{"Fox", "Red panda", "Snow leopard"}));
    EXPECT_EQ(labels(AvatarOrigin::kRecent, recent), Names{"cards.glb"});
    EXPECT_EQ(title_of_source("red_panda"), "Red panda");
}

TEST_F(Library, AnyNameGetsAFolderOfItsOwnAndIsFoundByThatName) {
    for (const std::string& name :
         Names{"AC/DC", "AC_DC", "../up", "..", "avatar.json", "Mr. Fox", "雪 きつね", std::string(300, 'x')}) {
        const fs::path place = add_mine(name);
        EXPECT_EQ(place.parent_path(), user_avatars_dir()) << name;
        EXPECT_EQ(my_avatar_named(name), place) << name;
        EXPECT_EQ(read_avatar_name(place), name);
    }
    EXPECT_EQ(load_document("ac/dc").avatar->name, "AC/DC");
}

TEST_F(Library, LookingForANameMakesNoAvatarAnInput) {
    const fs::path ash = add_mine("Ash");
    start_output_guard();
    EXPECT_FALSE(my_avatar_named("Frost"));
    EXPECT_NO_THROW(refuse_to_replace_input(ash / "avatar.json"));
    stop_output_guard();
}

TEST_F(Library, ACopyWearsTheCoatThatTheSettingsRemember) {
    Settings settings;
    settings.assignments[lasting_name(model)][load_document(model).avatar->surfaces[0].name] = "wolf";
    EXPECT_EQ(load_document(duplicate_avatar(model, settings).string()).materials[0].name, load_material("wolf").name);
}

TEST_F(Library, UndoingAReloadKeepsTheNewName) {
    const Document renamed = with_avatar_name(load_document(model), "Frost");
    EXPECT_EQ(avatar_name(reverted_to(load_document(model), renamed)), "Frost");
}

TEST_F(Library, ANameNeverHidesAFileOrABundledAvatar) {
    add_mine("Fox");
    add_mine(model);
    EXPECT_EQ(my_avatar_meant_by("Fox"), std::nullopt);
    EXPECT_EQ(load_document(model).avatar->name, "cards");
    EXPECT_TRUE(test::fails_with([] { load_document("Nobody"); }, {"Nobody", "My avatars"}));
}

TEST_F(Library, ASaveNamesTheAvatarAndUndoKeepsTheName) {
    Files files(model);
    OpenDocument& document = files.workspace.document();
    const std::shared_ptr<const Avatar> avatar = document.current().avatar;
    EXPECT_EQ(files.workspace.suggested_name(), "Cards");
    set(document, 0, "shell.gloss=0.91");
    files.workspace.save_to(new_avatar_folder("Frost"));
    EXPECT_EQ(avatar_name(document.current()), "Frost");
    EXPECT_EQ(document.current().avatar, avatar) << "the broadcast must not have to build it again";

    ASSERT_TRUE(document.undo());
    files.workspace.save_to(document.folder());
    EXPECT_EQ(load_document("Frost").avatar->name, "Frost");
    EXPECT_EQ(Files("frost").workspace.document().folder(), document.folder());
}

TEST_F(Library, RenamingKeepsUnsavedWorkHistoryAndAllThatIsRemembered) {
    const fs::path place = add_mine("Frost");
    Json keys = load_json(place / "avatar.json");
    keys["from_another_program"] = 7;
    save_json(keys, place / "avatar.json");
    {
        Files files("Frost");
        OpenDocument& document = files.workspace.document();
        set(document, 0, "shell.gloss=0.91");
        files.workspace.rename(place, "Ice/Snow");
        EXPECT_EQ(avatar_name(document.current()), "Ice/Snow");
        EXPECT_TRUE(document.unsaved());
        EXPECT_EQ(document.history().undo_label(), "Gloss");
        EXPECT_TRUE(files.workspace.unread_changes().empty());
        files.workspace.rescue_unsaved();
        files.workspace.save_settings();
    }
    keys["name"] = "Ice/Snow";
    EXPECT_EQ(load_json(place / "avatar.json"), keys);
    EXPECT_NE(load_document("Frost").materials[0].shell->gloss, 0.91F) << "a script's old name still works";

    Files again(std::nullopt);
    const Document& restored = again.workspace.document().current();
    EXPECT_EQ(avatar_name(restored), "Ice/Snow");
    EXPECT_EQ(restored.materials[0].shell->gloss, 0.91F);
    EXPECT_EQ(title_of_source(recent_files(again.settings).front()), "Ice/Snow");
}

TEST_F(Library, RenamingRefusesAnEmptyOrTakenNameButNotAnotherCase) {
    const fs::path frost = add_mine("Frost");
    const fs::path ash = add_mine("Ash");
    Files files(model);
    EXPECT_TRUE(test::fails_with([&] { files.workspace.rename(ash, "  "); }, {"Type a name"}));
    EXPECT_TRUE(test::fails_with([&] { files.workspace.rename(ash, "FROST"); }, {"already", "Frost"}));
    files.workspace.rename(frost, "FROST");
    EXPECT_EQ(labels(AvatarOrigin::kMine), (Names{"Ash", "FROST"}));
    EXPECT_EQ(avatar_name(files.workspace.document().current()), "cards");

    files.workspace.rename(frost, "Ice");
    const fs::path second = add_mine("Frost");
    EXPECT_NE(second, frost);
    EXPECT_EQ(my_avatar_named("Frost"), second) << "a name comes before a folder's name";
}

TEST_F(Library, ACopyIsWholeAndHasANameOfItsOwn) {
    duplicate_avatar("red_panda", {});
    const fs::path first = duplicate_avatar(model, {});
    duplicate_avatar(model, {});
    fs::remove(model);
    fs::remove_all(first);
    EXPECT_EQ(labels(AvatarOrigin::kMine), (Names{"cards copy 2", "Red panda copy"}));
    EXPECT_EQ(load_document("cards copy 2").avatar->surfaces.size(), 3U);
    EXPECT_NE(load_document("Red panda copy").avatar->drawing, nullptr);
}

TEST_F(Library, AThumbnailIsDrawnOnceForEachSaveAndShowsDamage) {
    const fs::path place = add_mine("Frost");
    int drawn = 0;
    const auto thumbnail = [&] {
        return avatar_thumbnail(list_avatars({}).front(),
                                [&](const Scene& /*scene*/) { return Image::blank(++drawn, 1); });
    };
    thumbnail();
    EXPECT_EQ(thumbnail().width, 1);
    Document changed = load_document("Frost");
    apply_setting(changed.materials[0], "shell.gloss=0.91");
    save_avatar(changed, place);
    EXPECT_EQ(thumbnail().width, 2);
    fs::remove(place / "cards.glb");
    EXPECT_TRUE(test::fails_with(thumbnail, {"cards.glb", "missing"}));
}

}  // namespace
}  // namespace floof
