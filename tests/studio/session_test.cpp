#include "studio/session.h"

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "material/preset_file.h"
#include "session_fixture.h"
#include "studio/settings/recent_files.h"
#include "support/errors.h"
#include "support/eventually.h"

namespace floof {
namespace {

using test::SessionTest;

std::string settings_text() {
    return read_file(settings_file(), 1 << 20);
}

TEST_F(SessionTest, ChoicesComeBackAtTheNextStart) {
    {
        Session session(small(model), {});
        set(session.document(), 0, "shell.layers=5");
        session.document().save_as(0, folder / "mine.json");
        session.document().assign(1, Material());
        session.document().edit([](Document& document) { document.lighting.key_intensity = 2; });
        session.change_preferences([](Preferences& preferences) { preferences.mirror = true; });
        session.workspace.save_settings();
    }
    Session session(small(std::nullopt), {});
    const Document& document = session.document().current();
    ASSERT_EQ(document.materials.size(), 3U);
    EXPECT_EQ(document.materials[0].shell->layers, 5);
    EXPECT_FALSE(document.materials[1].shell);
    EXPECT_EQ(document.lighting.key_intensity, 2);
    EXPECT_TRUE(session.tracking.tracker().settings().mirror);
}

TEST_F(SessionTest, TheOriginalCoatCanBeHadBackAfterARestart) {
    save_settings({.assignments = {{"fox", {{"Fur", "wolf"}}}}}, settings_file());
    Session session(small("fox"), {});
    EXPECT_EQ(session.selection.material().file.filename(), "wolf.json");
    session.document().assign(0, load_material(session.document().original_preset(0)));
    EXPECT_EQ(session.selection.material().file.filename(), "fur.json");
    session.workspace.save_settings();
    EXPECT_EQ(settings_text().find("Fur"), std::string::npos) << settings_text();
}

TEST_F(SessionTest, FlagsHoldForOneRunOnly) {
    StudioOptions options = small(model);
    options.mirror = true;
    options.scene.lighting = lighting_rig("neon");
    Session session(options, {});
    EXPECT_TRUE(session.tracking.tracker().settings().mirror);
    session.workspace.save_settings();
    std::vector<std::string> warnings;
    const Settings settings = load_settings(settings_file(), warnings);
    EXPECT_EQ(settings.preferences, Preferences{.avatar = session.document().source()});
    EXPECT_EQ(settings.lighting, Lighting());
}

TEST_F(SessionTest, UnknownSettingsAreReportedAndSurvive) {
    folder.write("config/floof/settings.json", R"({"plugins": ["kept"], "studio": {"mirorr": "also kept"}})");
    Session session(small(model), {});
    session.workspace.save_settings();
    EXPECT_TRUE(has_notice(session, "mirorr"));
    for (const char* words : {"\"kept\"", "also kept", "floof.settings", "cards.glb"}) {
        EXPECT_NE(settings_text().find(words), std::string::npos) << words;
    }
}

TEST_F(SessionTest, SettingsThatCannotBeReadAreLeftAlone) {
    for (const char* content :
         {R"({"format": "floof.settings", "version": 2})", "{\"studio\": ", R"({"studio": {"smoothing": 7}})",
          R"({"avatars": {"fox": {"surfaces": {"Fur": 1}}}})", R"({"avatars": {"fox": {"camera": {"fov": 0}}}})"}) {
        folder.write("config/floof/settings.json", content);
        Session session(small(model), {});
        session.workspace.save_settings();
        EXPECT_TRUE(has_notice(session, "settings.json")) << content;
        EXPECT_EQ(settings_text(), content);
    }
}

TEST_F(SessionTest, WhatWasRememberedMayBeGone) {
    save_settings(
        {.preferences = {.avatar = (folder / "gone.glb").string()}, .assignments = {{"fox", {{"Fur", "/gone.json"}}}}},
        settings_file());
    Session session(small(std::nullopt), {});
    EXPECT_EQ(session.document().source(), "fox");
    EXPECT_TRUE(session.selection.material().shell);
    EXPECT_TRUE(has_notice(session, "gone.glb"));
    EXPECT_TRUE(has_notice(session, "gone.json"));
}

TEST_F(SessionTest, WhatWasAskedForMustBeThere) {
    EXPECT_TRUE(
        test::fails_with([&] { const Session session(small((folder / "gone.glb").string()), {}); }, {"gone.glb"}));
    StudioOptions options = small(model);
    options.source = (folder / "gone.jsonl").string();
    EXPECT_TRUE(test::fails_with([&] { const Session session(options, {}); }, {"gone.jsonl"}));
}

TEST_F(SessionTest, AMissingCameraPlaysTheDemoAndSaysWhy) {
    StudioOptions options = small(model);
    options.source = "camera:63";
    Session session(options, {});
    EXPECT_NE(session.tracking.problem().find("63"), std::string::npos);
    EXPECT_TRUE(has_notice(session, "demo"));
    EXPECT_TRUE(test::eventually([&] {
        session.update();
        return session.status().face.found;
    }));
}

TEST_F(SessionTest, ADamagedAvatarLeavesTheCurrentOneAndItsEdits) {
    Session session(small(model), {});
    set(session.document(), 0, "shell.layers=5");
    session.workspace.open(folder.write("bad.glb", "not a model").string());
    ASSERT_TRUE(test::eventually([&] {
        session.update();
        return !session.workspace.opening();
    }));
    EXPECT_TRUE(has_notice(session, "bad.glb"));
    EXPECT_TRUE(session.document().unsaved(0));
}

TEST_F(SessionTest, ACancelledOpeningChangesNothing) {
    Session session(small(model), {});
    session.workspace.open("fox");
    const OpeningProgress progress = session.opening_progress().value_or(OpeningProgress());
    EXPECT_EQ(progress.name, "Fox");
    EXPECT_TRUE(progress.can_cancel);
    session.workspace.cancel_opening();
    EXPECT_FALSE(session.workspace.opening());
    EXPECT_TRUE(runs_until(session, [&] { return !session.opening_progress(); }));
    EXPECT_EQ(session.document().source(), resolved(model));
}

TEST_F(SessionTest, TrackingChoicesAreCheckedOneByOneAndUnknownOnesSurvive) {
    folder.write("config/floof/settings.json", R"({"panels": {"tracking":
        {"voice": 7, "voice_gain": 99, "voice_mix": 0.25, "flip": {"vmc": "yaw"}, "phon": "kept"}}})");
    Notices notices;
    SettingsStore settings({}, false, notices);
    const InputChoices choices = load_input_choices(settings, notices);
    ASSERT_EQ(notices.current().size(), 2U);
    EXPECT_NE(notices.current()[0].text.find("voice cannot be 7"), std::string::npos);
    EXPECT_NE(notices.current()[1].text.find("phon"), std::string::npos);
    store_input_choices(choices, settings);
    EXPECT_EQ(settings.section("tracking"), Json::parse(R"({"voice": "", "voice_gain": 30, "voice_mix": 0.25,
        "flip": {"vmc": "yaw"}, "phon": "kept", "voice_gate": -50, "allow_network": false, "body": false, "phone": "",
        "rotate": {}})"));
}

TEST_F(SessionTest, FlipsThatUndidAPhonesMirrorAreDroppedOnceAndACamerasModeIsKept) {
    folder.write("config/floof/settings.json", R"({"panels": {"tracking":
        {"flip": {"vts": "yaw,pitch,x", "osf": "yaw"}, "camera_mode": {"camera:2": "1280x720@60"}}}})");
    Notices notices;
    SettingsStore settings({}, false, notices);
    InputChoices choices = load_input_choices(settings, notices);
    EXPECT_EQ(format_axis_flips(choices.flips["vts"]), "pitch");
    EXPECT_EQ(format_axis_flips(choices.flips["osf"]), "yaw");
    choices.flips["vts"] = parse_axis_flips("roll");
    store_input_choices(choices, settings);
    choices = load_input_choices(settings, notices);
    EXPECT_EQ(format_axis_flips(choices.flips["vts"]), "roll");
    EXPECT_EQ(choices.camera_modes["camera:2"], (CameraMode{1280, 720, 60}));
    EXPECT_TRUE(notices.current().empty());
}

TEST_F(SessionTest, APanelsSettingsAndTheRecentFilesComeBack) {
    {
        Session session(small(model), {});
        session.settings.set_section("output", {{"port", 8123}});
        for (int number = 0; number < 20; ++number) {
            note_recent(session.settings, fmt::format("/{}.glb", number % 15));
        }
        session.workspace.save_settings();
    }
    const Session session(small(model), {});
    EXPECT_EQ(session.settings.section("output").at("port"), 8123);
    EXPECT_TRUE(session.settings.section("other").is_null());
    const std::vector<std::string> recent = recent_files(session.settings);
    ASSERT_EQ(recent.size(), 10U);
    EXPECT_EQ(recent[0], resolved(model));
    EXPECT_EQ(recent[1], "/4.glb");
}

}  // namespace
}  // namespace floof
