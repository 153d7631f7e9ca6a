#include "session_fixture.h"
#include "support/glb_builder.h"

namespace floof {
namespace {

class Reload : public test::SessionTest {
protected:
    Reload() {
        save_png({1, 1, {0, 255, 0, 255}}, folder / "ball/mask.png");
        test::GlbBuilder(test::sphere(8)).save(folder / "ball/ball.glb");
        folder.write("ball/avatar.json", R"({"model": "ball.glb", "surfaces": {"coat": {"preset": "fur.json"}}})");
        write_preset(R"("layers": 4, "gloss": 0.5)");
        session.emplace(idle((folder / "ball").string()), std::vector<std::unique_ptr<FrameSink>>());
    }

    void write_preset(std::string_view keys) {
        folder.write("ball/fur.json", fmt::format(R"({{"shell": {{"mask": "mask.png", {}}}}})", keys));
    }

    void cut_short(const std::string& name) {
        std::filesystem::resize_file(folder / name, file_size(folder / name) / 2);
        EXPECT_TRUE(runs_until(
            *session, [&] { return has_notice(*session, std::filesystem::path(name).make_preferred().string()); }));
    }

    const Document& scene() { return session->document().current(); }

    std::optional<Session> session;
};

TEST_F(Reload, APresetIsTakenInOnceItIsWhole) {
    cut_short("ball/fur.json");
    EXPECT_EQ(shell(*session).layers, 4);
    EXPECT_EQ(session->workspace.unread_changes().size(), 1U);

    write_preset(R"("layers": 6)");
    ASSERT_TRUE(runs_until(*session, [&] { return shell(*session).layers == 6; }));
    EXPECT_FALSE(session->document().unsaved());
    EXPECT_TRUE(session->workspace.unread_changes().empty());
    session->document().undo();
    EXPECT_EQ(shell(*session).layers, 4);
    EXPECT_TRUE(session->document().unsaved());
}

TEST_F(Reload, APresetOverALimitIsRefusedUntilItIsMended) {
    const auto write_strands = [&](int density) {
        folder.write("ball/fur.json",
                     fmt::format(R"({{"shell": {{"layers": 6}}, "strands": {{"strand_density": {}}}}})", density));
    };
    write_strands(12500);
    ASSERT_TRUE(runs_until(*session, [&] { return has_notice(*session, "1000000"); }));
    EXPECT_EQ(shell(*session).layers, 4);
    write_strands(5);
    ASSERT_TRUE(runs_until(*session, [&] { return shell(*session).layers == 6; }));
    EXPECT_FALSE(session->document().unsaved());
}

TEST_F(Reload, UnsavedValuesStayOnTopOfAChangedPreset) {
    set(session->document(), 0, "shell.gloss=0.25");
    write_preset(R"("layers": 6, "gloss": 0.75)");
    ASSERT_TRUE(runs_until(*session, [&] { return shell(*session).layers == 6; }));
    EXPECT_EQ(shell(*session).gloss, 0.25F);
    EXPECT_TRUE(session->document().unsaved());
    EXPECT_TRUE(has_notice(*session, "unsaved changes are kept"));
}

TEST_F(Reload, AMaskIsTakenInOnceItIsWhole) {
    cut_short("ball/mask.png");
    EXPECT_EQ(scene().materials[0].mask->rgba[3], 255);
    save_png({1, 1, {0, 255, 0, 7}}, folder / "ball/mask.png");
    EXPECT_TRUE(runs_until(*session, [&] { return scene().materials[0].mask->rgba[3] == 7; }));
    EXPECT_FALSE(session->document().unsaved());
}

TEST_F(Reload, AModelThatIsExportedAgainKeepsTheUnsavedFurAndGroom) {
    const std::shared_ptr<const Avatar> before = scene().avatar;
    set(session->document(), 0, "shell.layers=5");
    groom(session->document(), 0.5F);
    cut_short("ball/ball.glb");
    EXPECT_EQ(scene().avatar, before);

    ASSERT_TRUE(runs_until(*session, [&] { return !session->opening_progress(); }));
    test::GlbBuilder(test::sphere(12)).save(folder / "ball/ball.glb");
    ASSERT_TRUE(runs_until(*session, [&] { return scene().avatar != before; }));
    EXPECT_FALSE(session->opening_progress()) << "a reload is no opening";
    EXPECT_GT(scene().avatar->mesh.vertices.size(), before->mesh.vertices.size());
    EXPECT_EQ(shell(*session).layers, 5);
    EXPECT_NEAR(groomed_length(scene()), 0.5, 0.01);
    EXPECT_TRUE(session->document().unsaved());
}

TEST_F(Reload, AnotherChoiceOfPresetInTheFolderIsTakenInAndNotRemembered) {
    folder.write("ball/avatar.json", R"({"model": "ball.glb", "surfaces": {"coat": {"preset": "wet"}}})");
    ASSERT_TRUE(runs_until(*session, [&] { return scene().materials[0].file.stem() == "wet"; }));
    EXPECT_FALSE(session->document().unsaved());
    EXPECT_TRUE(session->document().assignments().empty());
}

TEST_F(Reload, TheStudiosOwnSaveIsNotReadBack) {
    set(session->document(), 0, "shell.layers=5");
    session->workspace.save_to(folder / "ball");
    EXPECT_TRUE(session->workspace.unread_changes().empty());
}

}  // namespace
}  // namespace floof
