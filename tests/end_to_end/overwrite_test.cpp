// What each command and dialog that writes may replace, and what it must leave.
#include <gtest/gtest.h>

#include <map>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/file_names.h"
#include "core/text.h"
#include "document/document.h"
#include "fur/groom_file.h"
#include "os/udp_socket.h"
#include "studio_fixture.h"
#include "support/drawings.h"
#include "tracking/remote/address.h"

namespace floof::test {
namespace {

namespace fs = std::filesystem;

const Image kSpots{2, 1, {255, 255, 255, 90, 255, 255, 255, 200}};
const Image kRepainted{1, 1, {1, 2, 3, 4}};

std::string content_of(const fs::path& file) {
    return read_file(file, 1 << 24);
}

class Overwriting : public testing::Test {
protected:
    Overwriting() {
        GlbBuilder(sphere(8)).save(home / "ball.glb");
        save_png(kSpots, home / "spots.png");
        home.write("coat.json", R"({"shell": {"length": 0.03, "layers": 4, "mask": "spots.png"}})");
    }

    /// Takes a command line with no quoting.
    int run(std::string_view line) {
        const std::vector<std::string_view> words = split(line, ' ');
        Process floof(floof_command(home, {words.begin(), words.end()}, {"XDG_STATE_HOME=" + logs.path().string()}));
        const int status = floof.wait();
        said = floof.out() + floof.err();
        return status;
    }

    testing::AssertionResult succeeds(std::string_view line) {
        const int status = run(line);
        return testing::AssertionResult(status == 0) << line << ": " << said;
    }

    /// With these words, and with no file changed or added.
    testing::AssertionResult refuses(std::string_view line, std::string_view words) {
        const auto before = all_files();
        const int status = run(line);
        return testing::AssertionResult(status == 1 && said.find(words) != std::string::npos && all_files() == before)
               << line << ": exit " << status << ", " << said;
    }

    std::map<fs::path, std::string> all_files() const {
        std::map<fs::path, std::string> files;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(home.path())) {
            if (entry.is_regular_file() && !name_within(home / "cache", entry.path())) {
                files[entry.path()] = content_of(entry.path());
            }
        }
        return files;
    }

    /// Gives the avatar in `mine` a name, an expression, an unknown key, and fur far shorter than Furify would allow.
    void tune() {
        Json avatar = load_json(home / "mine/avatar.json");
        avatar["name"] = "Frost";
        avatar["expressions"] = Json::parse(R"([{"name": "party", "fur": {"length": 2}}])");
        avatar["commission"] = 17;
        save_json(avatar, home / "mine/avatar.json");
        Json fur = load_json(preset_in_mine());
        fur["shell"]["length"] = 0.0005;
        save_json(fur, preset_in_mine());
        tuned_ = fur;
    }

    fs::path preset_in_mine() const {
        return home / "mine" / load_json(home / "mine/avatar.json")["surfaces"].front()["preset"].get<std::string>();
    }

    void expect_tuned_character() const {
        Json avatar = load_json(home / "mine/avatar.json");
        EXPECT_EQ(avatar["name"], "Frost");
        EXPECT_EQ(avatar["expressions"][0]["name"], "party");
        EXPECT_EQ(avatar["commission"], 17);
    }

    void expect_tuned() const {
        expect_tuned_character();
        EXPECT_EQ(load_json(preset_in_mine()), tuned_);
    }

    ScratchFolder home;
    ScratchFolder logs;
    std::string said;

private:
    Json tuned_;
};

TEST_F(Overwriting, NoCommandReplacesWhatItReadsEvenWithForce) {
    save_png(face(), home / "me.png");
    save_png(face(true), home / "me_talk.png");
    fs::copy_file(home / "me.png", home / "7.png");
    fs::copy_file(home / "spots.png", home / "x_colors.png");
    fs::copy_file(home / "spots.png", home / "rex_coat_mask.png");
    fs::create_hard_link(home / "spots.png", home / "spots_blue.png");
    fs::create_symlink("ball.glb", home / "model.png");
    home.write("rex.json", R"({"shell": {"mask": "rex_coat_mask.png"}})");
    home.write("a.mat", "Material:\n  m_SavedProperties:\n    m_Floats:\n    - _FurAO: 0.75\n");
    fs::create_symlink("a.mat", home / "a.json");
    ASSERT_TRUE(succeeds("track demo --frames 3 --out take.jsonl"));
    fs::create_symlink("take.jsonl", home / "take.mov");
    for (const char* line : {
             "render me.png --out me.png",
             "render me.png --out me_talk.png",
             "render ball.glb --out model.png",
             "render ball.glb --material coat.json --out new/../spots.png",
             "render ball.glb --set shell.mask=spots.png --out spots_blue.png",
             "stream me.png --input demo --output snapshot:me.png",
             "stream 7.png --input demo --frames 8 --output %d.png",
             "stream ball.glb --input demo --output snapshot:me.png,background=me.png",
             "stream ball.glb --input take.jsonl --output take.mov",
             "me.png --output snapshot:me.png",
             "track take.jsonl --out ./take.jsonl",
             "mask pack --red me.png --alpha spots.png --out spots.png",
             "mask unpack spots.png --out .",
             "sprite bake me.png --out me_talk.png",
             "sprite bake me.png --set sprite.region=x_colors.png --colors --out x.png",
             "material import a.mat --out a.json",
             "export ball.glb --material rex.json --out rex.glb",
         }) {
        EXPECT_TRUE(refuses(std::string(line) + " --force", "never replaced"));
    }
}

TEST_F(Overwriting, TrackNeverReplacesTheCalibrationThatItUses) {
    const std::string calibration = "config/floof/calibration/vmc.json";
    home.write(calibration, R"({"rest": {"shapes": {}}, "peak": {"shapes": {}}})");
    const std::uint16_t port = os::UdpSocket({kLoopback, 0}).port();
    EXPECT_TRUE(refuses(fmt::format("track vmc:{} --frames 1 --force --out {}", port, calibration), "never replaced"));
}

TEST_F(Overwriting, AnEarlierPictureIsReplacedWithNoFlag) {
    save_png(kSpots, home / "0.png");
    ASSERT_TRUE(succeeds("render ball.glb --no-fur --size 16x16 --out spots.png"));
    ASSERT_TRUE(succeeds("stream ball.glb --no-fur --size 16x16 --input demo --frames 1 --output %d.png"));
    EXPECT_EQ(load_image(home / "spots.png").width, 16);
    EXPECT_EQ(load_image(home / "0.png").width, 16);
}

TEST_F(Overwriting, TrackReplacesOnlyARecording) {
    home.write("a.gltf", R"({"asset": {"version": "2.0"}})");
    home.write("avatar.json", R"({"model": "ball.glb", "shapes": {}})");
    home.write("chat.jsonl", "{\"user\": \"me\"}\n");
    for (const std::string name : {"a.gltf", "avatar.json", "coat.json", "chat.jsonl"}) {
        EXPECT_TRUE(refuses("track demo --frames 1 --out " + name, "not a recording"));
    }
    home.write("empty", "");
    for (const std::string name : {"empty", "chat.jsonl --force"}) {
        ASSERT_TRUE(succeeds("track demo --frames 1 --out " + name));
    }
    for (const std::string name : {"empty", "chat.jsonl"}) {
        EXPECT_TRUE(succeeds("track demo --frames 2 --out " + name));
        EXPECT_EQ(std::ranges::count(content_of(home / name), '\n'), 2);
    }
}

TEST_F(Overwriting, AnImportReplacesOnlyAnEarlierImport) {
    home.write("a.mat", "Material:\n  m_SavedProperties:\n    m_Floats:\n    - _FurAO: 0.75\n");
    home.write("b.xml", "<params><strandwidth>0.002</strandwidth></params>");
    for (const std::string file : {"a.mat", "b.xml"}) {
        EXPECT_TRUE(refuses(fmt::format("material import {} --out coat.json", file), "--force"));
        EXPECT_TRUE(succeeds(fmt::format("material import {} --out coat.json --force", file)));
        EXPECT_TRUE(succeeds(fmt::format("material import {} --out coat.json", file)));
    }
    EXPECT_TRUE(load_preset(home / "coat.json").strands);
    EXPECT_FALSE(exists(home / "earlier coat.json"));
}

TEST_F(Overwriting, AnImportKeepsACopyOfAnEarlierOneThatWasTuned) {
    home.write("a.mat", "Material:\n  m_SavedProperties:\n    m_Floats:\n    - _FurAO: 0.75\n");
    ASSERT_TRUE(succeeds("material import a.mat --out a.json"));
    const Json imported = load_json(home / "a.json");
    Json fur = imported;
    fur["shell"]["layers"] = 7;
    save_json(fur, home / "a.json");
    ASSERT_TRUE(succeeds("material import a.mat --out a.json"));
    EXPECT_EQ(load_json(home / "a.json"), imported);
    EXPECT_EQ(load_json(home / "earlier a.json"), fur);
}

TEST_F(Overwriting, ExportKeepsAnEditedMaskAndSomebodysModel) {
    const std::string line = "export ball.glb --material coat.json --out rex.glb";
    const fs::path mask = home / "rex_coat_mask.png";
    ASSERT_TRUE(succeeds(line));
    save_png(load_image(mask), mask);  // As Floof 0.1 wrote it.
    save_png(kRepainted, home / "spots.png");
    ASSERT_TRUE(succeeds(line));
    EXPECT_EQ(load_image(mask), kRepainted);
    fs::remove(home / "rex.glb");
    ASSERT_TRUE(succeeds(line));

    save_png(kSpots, mask);
    EXPECT_TRUE(refuses(line, "rex_coat_mask.png"));
    ASSERT_TRUE(succeeds(line + " --force"));
    EXPECT_EQ(load_image(mask), kRepainted);

    GlbBuilder(card(1)).save(home / "rex.glb");
    EXPECT_TRUE(refuses(line, "not a model that Floof exported"));
}

TEST_F(Overwriting, FurifyAgainKeepsTheExpressionsAndTuning) {
    for (const std::string source :
         {"ball.glb", "ball.glb --material wolf", "ball.glb --material coat.json", "me.png"}) {
        SCOPED_TRACE(source);
        save_png(face(), home / "me.png");
        fs::remove_all(home / "mine");
        ASSERT_TRUE(succeeds(fmt::format("furify {} --out mine", source)));
        tune();
        save_png(face(true), home / "me_talk.png");
        ASSERT_TRUE(succeeds(fmt::format("furify {} --out mine", source)));
        ASSERT_TRUE(succeeds(fmt::format("furify {} --out mine", source)));
        fs::remove(home / "me_talk.png");
        expect_tuned_character();
        if (source != "me.png") {
            expect_tuned();
        }
    }
    EXPECT_EQ(load_json(home / "mine/avatar.json")["pictures"]["talk"], "me_talk.png");
}

TEST_F(Overwriting, FurifyAgainKeepsACopyOfAGroomThatWasBrushed) {
    ASSERT_TRUE(succeeds("furify ball.glb --out mine"));
    const auto first = all_files();
    ASSERT_TRUE(succeeds("furify ball.glb --out mine"));
    EXPECT_TRUE(all_files() == first) << said;

    Document document = load_document((home / "mine").string());
    SurfaceGroom brushed = *document.grooms[0];
    brushed.points[5].length = 0.123F;
    document.grooms[0] = std::make_shared<const SurfaceGroom>(brushed);
    const std::string groom = encode_groom(*document.avatar, document.grooms);
    for (const char* line : {"furify ball.glb --out mine", "furify mine --out mine"}) {
        fs::remove(home / "mine/earlier groom.bin");
        home.write("mine/groom.bin", groom);
        ASSERT_TRUE(succeeds(line));
        EXPECT_TRUE(file_holds(home / "mine/earlier groom.bin", groom)) << line;
        EXPECT_FALSE(file_holds(home / "mine/groom.bin", groom)) << line;
    }
}

TEST_F(Overwriting, FurifyAgainTakesItsChangedInputsWhileTheFolderIsNotTuned) {
    home.write("other/coat.json", R"({"shell": {"length": 0.03, "layers": 9}})");
    ASSERT_TRUE(succeeds("furify ball.glb --out mine --material coat.json"));
    save_png(kRepainted, home / "spots.png");
    ASSERT_TRUE(succeeds("furify ball.glb --out mine --material coat.json"));
    EXPECT_EQ(*load_preset(preset_in_mine()).mask, kRepainted);
    ASSERT_TRUE(succeeds("furify ball.glb --out mine --material other/coat.json"));
    EXPECT_EQ(load_preset(preset_in_mine()).shell->layers, 9);
    EXPECT_FALSE(exists(home / "mine/earlier presets"));

    ASSERT_TRUE(succeeds("furify mine --out built"));
    tune();
    ASSERT_TRUE(succeeds("furify mine --out built"));
    EXPECT_EQ(load_json(home / "built/avatar.json")["commission"], 17);
    ASSERT_TRUE(succeeds("furify ball.glb --out built"));
    EXPECT_EQ(load_json(home / "built/avatar.json")["commission"], 17);
}

TEST_F(Overwriting, FurifyKeepsACopyOfATunedPresetThatItReplaces) {
    ASSERT_TRUE(succeeds("furify ball.glb --out mine --material coat.json"));
    tune();
    ASSERT_TRUE(succeeds("furify ball.glb --out mine --material wolf"));
    EXPECT_EQ(preset_in_mine().filename(), "wolf.json");
    const Material copy = load_preset(home / "mine/earlier presets/coat.json");
    EXPECT_FLOAT_EQ(copy.shell->length, 0.0005F);
    EXPECT_EQ(*copy.mask, kSpots);
}

TEST_F(Overwriting, FurifyTakesAnotherPresetOrItsOwnFolder) {
    ASSERT_TRUE(succeeds("furify ball.glb --out mine"));
    tune();
    ASSERT_TRUE(succeeds("furify ball.glb --out mine --material coat.json"));
    ASSERT_TRUE(succeeds("furify mine --out mine"));
    expect_tuned_character();
    EXPECT_EQ(load_preset(preset_in_mine()).shell->layers, 4);
}

TEST_F(Overwriting, FurifyNeverRewritesAPresetThatItWasOnlyGiven) {
    const std::string tiny = R"({"shell": {"length": 0.0001}})";
    home.write("mine/tiny.json", tiny);
    ASSERT_TRUE(succeeds("furify ball.glb --out mine --material mine/tiny.json"));
    EXPECT_EQ(content_of(home / "mine/tiny.json"), tiny);
    EXPECT_GT(load_preset(preset_in_mine()).reference_height, 0);
}

TEST_F(Overwriting, FurifyNeedsForceForAFolderThatHoldsSomethingElse) {
    ASSERT_TRUE(succeeds("furify ball.glb --out mine"));
    tune();
    GlbBuilder(sphere(6)).save(home / "other.glb");
    EXPECT_TRUE(refuses("furify other.glb --out mine", "another model"));

    GlbBuilder(sphere(10)).save(home / "ball.glb");
    EXPECT_TRUE(refuses("furify ball.glb --out mine", "another version"));
    ASSERT_TRUE(succeeds("furify ball.glb --out mine --force"));
    ASSERT_TRUE(succeeds("furify ball.glb --out mine"));
    expect_tuned();

    ASSERT_TRUE(succeeds("furify other.glb --out mine --force"));
    EXPECT_EQ(load_json(home / "mine/avatar.json")["name"], "other");

    for (const char* theirs : {R"({"version": 3, "skin": "a.png"})", R"({"version": 3, "model": "a.moc3"})", "{oops"}) {
        home.write("theirs/avatar.json", theirs);
        EXPECT_TRUE(refuses("furify ball.glb --out theirs", "--force"));
        EXPECT_TRUE(succeeds("furify ball.glb --out theirs --force"));
    }
}

TEST_F(Studio, DialogsRefuseFilesInUseAndAskBeforeEditedMasks) {
    const fs::path spots = ui.home().write("ball/spots.png", encode_png(kSpots));
    ui.home().write("ball/fur.json", R"({"shell": {"length": 0.002, "layers": 8, "mask": "spots.png"}})");
    const fs::path edited = ui.home().write("rex_coat_mask.png", encode_png(kRepainted));
    const std::string model = content_of(ui.home() / "ball/ball.glb");
    fs::create_symlink("ball/ball.glb", ui.home() / "link.glb");
    start({"ball"});
    const auto name_file = [&](const std::string& name) {
        ui.wait_for("file.hint");
        ui.enter(name);
    };

    ui.click("menu.File");
    ui.click("menu.Export mask…");
    name_file("ball/spots.png");
    ui.wait_for("file.problem");
    ui.press("Escape");
    ASSERT_TRUE(eventually([&] { return !ui.shows("file.name"); }));

    ui.press("ctrl+e");
    name_file("link.glb");
    ui.wait_for("file.problem");
    ui.press("ctrl+a");
    ui.enter("rex");
    ui.wait_for("answer.Replace");
    EXPECT_FALSE(exists(ui.home() / "rex.glb"));
    EXPECT_EQ(load_image(edited), kRepainted);
    ui.click("answer.Replace");
    EXPECT_TRUE(eventually([&] { return load_image(edited) == kSpots; }));
    EXPECT_EQ(content_of(ui.home() / "ball/ball.glb"), model);
    EXPECT_EQ(content_of(spots), encode_png(kSpots));
}

}  // namespace
}  // namespace floof::test
