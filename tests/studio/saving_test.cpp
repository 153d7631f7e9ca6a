#include <nlohmann/json.hpp>

#include "core/paths.h"
#include "material/preset_file.h"
#include "session_fixture.h"
#include "studio/files/autosave_slot.h"
#include "support/errors.h"

namespace floof {
namespace {

namespace fs = std::filesystem;

class Saving : public test::SessionTest {
protected:
    /// Another model, with 5 layers in the autosave that a studio left behind.
    fs::path model_with_unsaved_work() {
        fs::path other = folder / "other.glb";
        fs::copy(model, other);
        Session session(idle(other.string()), {});
        set(session.document(), 0, "shell.layers=5");
        session.workspace.rescue_unsaved();
        return other;
    }

    static bool has_autosave() {
        std::error_code ignored;
        return std::ranges::any_of(
            fs::directory_iterator(autosave_dir(), ignored),
            [](const fs::directory_entry& slot) { return exists(slot.path() / "autosave.json"); });
    }
};

TEST_F(Saving, AFolderTakesOverTheRememberedPresetsAndTheUnsavedWork) {
    save_settings({.assignments = {{resolved(model), {{"belly", "wolf"}}}}}, settings_file());
    const std::string model_before = read_file(model, 1 << 20);
    Session session(idle(model), {});
    OpenDocument& document = session.document();
    EXPECT_TRUE(document.folder().empty());
    set(document, 0, "shell.layers=5");
    groom(document, 0.5F);
    session.workspace.save_to(folder / "mine");

    EXPECT_FALSE(document.unsaved());
    EXPECT_EQ(document.folder(), resolved(folder / "mine"));
    EXPECT_TRUE(document.assignments().empty());
    EXPECT_EQ(read_file(model, 1 << 20), model_before);
    const Document reopened = load_document(document.source());
    EXPECT_EQ(reopened.materials[0].shell->layers, 5);
    EXPECT_EQ(reopened.materials[1].name, load_material("wolf").name);
    EXPECT_NEAR(groomed_length(reopened), 0.5, 0.01);

    document.assign(1, load_material("cat"));
    EXPECT_TRUE(document.unsaved()) << "the folder does not have that choice";
    EXPECT_TRUE(document.assignments().empty());
    document.undo();
    EXPECT_FALSE(document.unsaved());
    document.undo();
    EXPECT_TRUE(document.unsaved()) << "the groom that was saved has been undone";
}

TEST_F(Saving, AFailedSaveKeepsTheWork) {
    Session session(idle(model), {});
    set(session.document(), 0, "shell.layers=5");
    EXPECT_THROW(session.workspace.save_to(folder.write("file", "in the way") / "mine"), Error);
    EXPECT_TRUE(test::fails_with([&] { session.workspace.save_to(data_dir() / "avatars/new"); }, {"come with Floof"}));
    EXPECT_TRUE(session.document().unsaved());
    EXPECT_EQ(session.document().source(), resolved(model));
    EXPECT_EQ(shell(session).layers, 5);
}

TEST_F(Saving, UnsavedWorkComesBackUntilItIsSaved) {
    save_png({1, 1, {1, 2, 3, 4}}, folder / "mask.png");
    {
        Session session(idle(model), {});
        set(session.document(), 0, "shell.mask=" + (folder / "mask.png").string());
        groom(session.document(), 0.25F);
        ASSERT_TRUE(runs_until(session, has_autosave));
        EXPECT_FALSE(Session(idle(model), {}).document().unsaved()) << "a second studio must not take it";
    }
    Session session(idle(model), {});
    OpenDocument& document = session.document();
    EXPECT_TRUE(has_notice(session, "unsaved work"));
    EXPECT_TRUE(document.unsaved());
    EXPECT_NEAR(groomed_length(document.current()), 0.25, 0.01);
    EXPECT_EQ(shell(session).mask, resolved(folder / "mask.png"));
    EXPECT_EQ(document.current().materials[0].mask->rgba[3], 4);
    EXPECT_FALSE(document.unsaved(1));

    document.undo();
    EXPECT_FALSE(document.unsaved());
    document.redo();
    session.workspace.save_to(folder / "mine");
    EXPECT_TRUE(fs::is_empty(autosave_dir()));
}

TEST_F(Saving, WorkOnAnotherAvatarIsMentionedAndLeftAlone) {
    const fs::path other = model_with_unsaved_work();
    Session session(idle(model), {});
    EXPECT_FALSE(session.document().unsaved());
    EXPECT_TRUE(has_notice(session, "unsaved work on other.glb"));
    session.workspace.open(other.string());
    ASSERT_TRUE(runs_until(session, [&] { return !session.workspace.opening(); }));
    EXPECT_EQ(shell(session).layers, 5);

    session.workspace.open(other.string());
    ASSERT_TRUE(runs_until(session, [&] { return !session.workspace.opening(); }));
    EXPECT_FALSE(session.document().unsaved()) << "opening it again is how the user lets the work go";
    EXPECT_TRUE(runs_until(session, [] { return !has_autosave(); }));
}

TEST_F(Saving, ACancelledOpeningLetsGoOfTheUnsavedWorkThatItFound) {
    const fs::path other = model_with_unsaved_work();
    Session session(idle(model), {});
    session.workspace.open(other.string());
    ASSERT_TRUE(test::eventually([&] { return session.workspace.progress().step == "Growing fur"; }));
    session.workspace.open(other.string());
    ASSERT_TRUE(runs_until(session, [&] { return !session.workspace.opening(); }));
    EXPECT_EQ(shell(session).layers, 5);
}

TEST_F(Saving, AnAutosaveThatFailsSaysSo) {
    folder.write("data/floof/autosave", "in the way");
    Session session(idle(model), {});
    set(session.document(), 0, "shell.layers=5");
    EXPECT_TRUE(runs_until(session, [&] { return has_notice(session, "Autosave is not working"); }));
}

}  // namespace
}  // namespace floof
