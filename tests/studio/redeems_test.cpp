#include "material/preset_file.h"
#include "runtime/remote_changes.h"
#include "session_fixture.h"
#include "studio/files/merge.h"

namespace floof {
namespace {

class Redeems : public test::SessionTest {
protected:
    void redeem(const std::string& preset) { document.edit_remotely("Preset", preset_change(preset, std::nullopt)); }
    Material own(std::size_t surface = 0) const { return document.by_hand().materials[surface]; }

    static Settings stored_settings() {
        std::vector<std::string> warnings;
        return load_settings(settings_file(), warnings);
    }

    OpenDocument document{model, load_document(model)};
};

TEST_F(Redeems, TheOwnCoatOutlastsRedeemsUndoAndSaves) {
    set(document, 0, "shell.gloss=0.91");
    const Document before = document.current();
    redeem("neon");
    document.edit_remotely("", settings_change({"shell.gloss=0.1", "light.key_intensity=2"}));
    EXPECT_EQ(describe_change(before, document.by_hand()), "");
    document.restore_own_look();
    EXPECT_EQ(describe_change(before, document.current()), "");
    EXPECT_TRUE(document.unsaved(0) && !document.unsaved(1) && document.own_look().empty());

    document.undo();
    EXPECT_EQ(describe_change(before, document.by_hand()), "");
    document.mark_saved(model, document.current());
    EXPECT_FALSE(document.unsaved());
    document.restore_own_look();
    EXPECT_EQ(document.current().materials[0].shell->gloss, 0.91F);
    EXPECT_TRUE(document.unsaved(0));
}

TEST_F(Redeems, ASliderMovedDuringARedeemChangesTheOwnCoatButDoesNotReplaceIt) {
    document.assign(0, load_preset(folder.write("mine.json", R"({"reference_height": 1, "shell": {"layers": 7}})")));
    redeem(folder.write("other.json", R"({"reference_height": 2, "shell": {"layers": 3}, "strands": {"count": 9}})")
               .string());
    set(document, 0, "shell.length=0.04");
    set(document, 0, "strands.count=20");
    EXPECT_EQ(own().shell->layers, 7);
    EXPECT_FLOAT_EQ(own().shell->length, 0.02F) << "it is as long on the avatar";
    EXPECT_FALSE(own().strands);
    document.undo();
    document.undo();
    EXPECT_EQ(own().shell->length, ShellParams().length);
}

TEST_F(Redeems, APresetChosenByHandDuringARedeemIsTheOwnCoatOfThatSurfaceAlone) {
    const Material belly = own(1);
    redeem("neon");
    document.assign(0, load_material("neon"));
    redeem("wet");
    EXPECT_EQ(own(0).file.stem(), "neon");
    EXPECT_TRUE(same_coat(own(1), belly));
    EXPECT_EQ(document.assignments(), (Assignments{{"coat", "neon"}}));
    EXPECT_TRUE(document.unsaved());
}

TEST_F(Redeems, WorkIsStillUnsavedUnderARedeemOfTheSavedCoat) {
    set(document, 0, "shell.gloss=0.91");
    document.edit_remotely("", [&](Document& current) { current.materials = document.saved().materials; });
    EXPECT_TRUE(document.unsaved(0));
    const std::vector<std::filesystem::path> files = document.rescue();
    ASSERT_EQ(files.size(), 1U);
    EXPECT_EQ(load_preset(files[0]).shell->gloss, 0.91F);
}

TEST_F(Redeems, AReloadReachesTheOwnCoatUnderARedeem) {
    document.assign(0, load_preset(folder.write("mine.json", R"({"shell": {"layers": 7}})")));
    set(document, 0, "shell.gloss=0.91");
    document.edit_remotely("", settings_change({"shell.layers=3"}));
    merge_preset(document, load_preset(folder.write("mine.json", R"({"shell": {"layers": 9}})")));
    std::vector<std::string> warnings;
    merge_avatar(document, load_document(model), warnings);
    EXPECT_EQ(document.current().materials[0].shell->layers, 3);
    EXPECT_TRUE(own().shell->layers == 9 && own().shell->gloss == 0.91F);
}

TEST_F(Redeems, AnAutosaveKeepsBothTheRedeemAndTheWorkBeneathIt) {
    document.assign(1, load_material("wolf"));
    document.assign(2, Material());
    set(document, 0, "shell.gloss=0.91");
    document.edit_remotely("", preset_change("wet", "coat"));
    document.edit_remotely("", preset_change("wet", "eyes"));
    const std::shared_ptr<AutosaveSlot> slot = AutosaveSlot::make("cards");
    slot->write(unsaved_work(document));

    document = OpenDocument(model, load_document(model));
    std::vector<std::string> warnings;
    slot->restore(document, warnings, {});
    EXPECT_EQ(document.current().materials[0].file.stem(), "wet");
    EXPECT_EQ(own(0).shell->gloss, 0.91F);
    EXPECT_EQ(own(1).file.stem(), "wolf");
    EXPECT_TRUE(is_bare(own(2)));
}

TEST_F(Redeems, TheSettingsRememberOnlyWhatWasChosenByHandAndKept) {
    save_settings({.assignments = {{resolved(model), {{"belly", "cat"}}}}}, settings_file());
    Notices notices;
    SettingsStore settings({}, true, notices);
    Workspace workspace(idle(model), settings, notices, {});
    OpenDocument& open = workspace.document();
    const auto remembered = [&] {
        workspace.save_settings();
        return stored_settings().assignments[resolved(model)];
    };
    open.assign(0, load_material("wolf"));
    open.edit_remotely("", preset_change("wet", std::nullopt));
    open.edit_remotely("", settings_change({"light.key_intensity=2"}));
    open.edit([](Document& current) { current.lighting.fill_intensity = 1; });
    EXPECT_EQ(remembered(), (Assignments{{"belly", "cat"}, {"coat", "wolf"}}));
    EXPECT_EQ(stored_settings().lighting, Lighting{.fill_intensity = 1});

    open.edit([](Document& current) { current.placement.locked = true; });
    groom(open, 0.5F);
    EXPECT_EQ(remembered(), (Assignments{{"belly", "cat"}})) << "Don't save must discard the choice with the rest";
    EXPECT_TRUE(stored_settings().placements[resolved(model)].locked) << "like the lights, it is no unsaved work";

    open.undo();
    workspace.save_to(folder / "Frost");
    EXPECT_EQ(remembered(), Assignments());
    EXPECT_FALSE(stored_settings().placements[resolved(model)].locked);
    EXPECT_EQ(stored_settings().lighting, Lighting{.fill_intensity = 1}) << "lights are no part of a save";
}

TEST_F(Redeems, ASaveDuringARedeemKeepsTheOwnCoatAsAPreset) {
    Notices notices;
    SettingsStore settings({}, true, notices);
    Workspace workspace(idle(model), settings, notices, {});
    OpenDocument& open = workspace.document();
    const auto glosses_kept_by_save = [&] {
        workspace.save_to(folder / "Frost");
        std::multiset<float> glosses;
        for (const std::filesystem::path& file : user_presets()) {
            glosses.insert(load_preset(file).shell.value().gloss);
        }
        return glosses;
    };
    open.assign(0, load_material("wolf"));
    open.edit_remotely("", preset_change("neon", "coat"));
    EXPECT_TRUE(glosses_kept_by_save().empty()) << "wolf is a preset already";

    open.restore_own_look();
    set(open, 0, "shell.gloss=0.91");
    open.edit_remotely("", preset_change("neon", "coat"));
    EXPECT_EQ(glosses_kept_by_save(), std::multiset{0.91F});
    EXPECT_FALSE(open.unsaved());
    set(open, 0, "shell.layers=5");
    EXPECT_EQ(glosses_kept_by_save(), std::multiset{0.91F}) << "one copy for each redeem";

    open.restore_own_look();
    set(open, 0, "shell.gloss=0.75");
    EXPECT_EQ(glosses_kept_by_save(), std::multiset{0.91F});
    open.edit_remotely("", [](Document& current) { current.materials[0].shell.value().gloss = 0.1F; });
    EXPECT_EQ(glosses_kept_by_save(), (std::multiset{0.75F, 0.91F})) << "the save writes over the folder's preset";
}

}  // namespace
}  // namespace floof
