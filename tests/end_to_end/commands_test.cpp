#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "process.h"
#include "support/eventually.h"
#include "support/three_cards.h"

namespace floof {
namespace {

class Commands : public testing::Test {
protected:
    Commands() { test::save_three_cards(home); }

    /// Takes a command line with no quoting.
    std::vector<std::string> command(std::string_view line, const std::vector<std::string>& settings = {}) const {
        const std::vector<std::string_view> words = split(line, ' ');
        return test::floof_command(home, {words.begin(), words.end()}, settings);
    }

    int run(std::string_view line, const std::vector<std::string>& settings = {}) {
        test::Process process(command(line, settings));
        const int status = process.wait();
        out = process.out();
        err = process.err();
        return status;
    }

    Image render(std::string_view flags) {
        EXPECT_EQ(run(fmt::format("render cards.glb --out x.png --size 96x48{}", flags)), 0) << err;
        return load_image(home / "x.png");
    }

    std::ptrdiff_t files_in(std::string_view folder) const {
        std::error_code ignored;
        return std::distance(std::filesystem::directory_iterator(home / folder, ignored), {});
    }

    bool said(std::string_view words) const { return err.find(words) != std::string::npos; }

    test::ScratchFolder home;
    std::string out;
    std::string err;
};

TEST_F(Commands, RenderIsQuietRepeatableAndClearAroundTheAvatar) {
    const Image picture = render("");
    EXPECT_EQ(out + err, "");
    ASSERT_EQ(picture.width, 96);
    EXPECT_EQ(picture.pixel(0, 0)[3], 0);
    EXPECT_EQ(picture.pixel(48, 24)[3], 255);
    EXPECT_EQ(render(""), picture);
}

TEST_F(Commands, EachFlagOfRenderChangesThePicture) {
    const Image plain = render(" --set shell.density=20");
    for (const char* flags :
         {"--no-fur", "--light sunset", "--set light.key_intensity=0", "--shape jawOpen=1", "--time 2.5", "--seed 7",
          "--eye -1,0,5", "--target 0,0.2,0", "--fov 80", "--set shell.tint=#ff0000", "--material eyes=default"}) {
        EXPECT_NE(render(fmt::format(" --set shell.density=20 {}", flags)), plain) << flags;
    }
}

TEST_F(Commands, WrongUsageExitsWith2) {
    for (const char* line :
         {"render", "render cards.glb", "rendr cards.glb", "material", "material lst", "--nonsense",
          "render cards.glb --out x.jpg", "render cards.glb --out x.png --size big",
          "render cards.glb --out x.png --frame toes", "render cards.glb --out x.png --eye 1,2",
          "render cards.glb --out x.png --time nan", "render cards.glb --out x.png --set shell.lenght=1",
          "stream cards.glb --input demo", "stream cards.glb --input demo --output %s.png",
          "stream cards.glb --input demo --output null --frames 0", "track demo --out x.jsonl"}) {
        EXPECT_EQ(run(line), 2) << line;
        EXPECT_TRUE(err.starts_with("floof: error: ")) << line << ": " << err;
        EXPECT_EQ(out, "") << line;
    }
}

TEST_F(Commands, BadInputExitsWith1AndOneMessageThatNamesIt) {
    home.write("bad.glb", "glTF");
    home.write("bad.json", R"({"shell": {"layers": 500}})");
    home.write("masked.json", R"({"shell": {"mask": "gone.png"}})");
    home.write("bad.jsonl", "{");
    for (const auto& [line, name] : {std::pair{"render gone.glb --out x.png", "gone.glb"},
                                     {"inspect bad.glb", "bad.glb"},
                                     {"render cards.glb --out x.png --material bad.json", "shell.layers"},
                                     {"render cards.glb --out x.png --size 9000x9000", "7680x4320"},
                                     {"render cards.glb --out bad.json/x.png --size 8x8", "bad.json/x.png"},
                                     {"material check masked.json", "gone.png"},
                                     {"track gone.mp4 --out x.jsonl", "gone.mp4"},
                                     {"track demo --frames 1 --out bad.json/x.jsonl", "its folder"},
                                     {"track demo --frames 1 --out cards.glb", "not a recording"},
                                     {"stream cards.glb --input bad.jsonl --output null", "bad.jsonl"},
                                     {"stream cards.glb --input camera:63 --output null", "63"},
                                     {"stream cards.glb --input demo --output window", "window"}}) {
        EXPECT_EQ(run(line), 1) << line;
        EXPECT_TRUE(said(name)) << err;
        EXPECT_EQ(std::ranges::count(err, '\n'), 1) << err;
    }
    EXPECT_FALSE(std::filesystem::exists(home / "x.png"));
    EXPECT_FALSE(std::filesystem::exists(home / "x.jsonl"));
}

TEST_F(Commands, AWarningComesOnceHoweverManySurfacesShareIt) {
    home.write("typo.json", R"({"shell": {"lenght": 1}})");
    render(" --material typo.json");
    EXPECT_TRUE(said("lenght"));
    EXPECT_EQ(std::ranges::count(err, '\n'), 1) << err;
}

TEST_F(Commands, HelpGoesToStdout) {
    EXPECT_EQ(run("--help"), 0);
    EXPECT_NE(out.find("floof material check"), std::string::npos);
    EXPECT_EQ(run("help"), 0);
    EXPECT_EQ(run("stream --help"), 0);
    EXPECT_NE(out.find("--output"), std::string::npos);
}

TEST_F(Commands, InspectAndMaterialReport) {
    ASSERT_EQ(run("inspect cards.glb --json"), 0);
    const Json report = Json::parse(out);
    EXPECT_EQ(report["triangles"], 6);
    EXPECT_TRUE(report["joints"].is_number());
    EXPECT_EQ(report["morphs"], Json({"jawOpen"}));
    EXPECT_EQ(report["materials"], Json({"coat", "belly", "eyes"}));
    EXPECT_TRUE(report["warnings"].is_array());
    ASSERT_EQ(run("inspect cards.glb"), 0);
    EXPECT_NE(out.find("6 triangles"), std::string::npos);

    ASSERT_EQ(run("material list"), 0);
    EXPECT_NE(out.find("default"), std::string::npos);
    home.write("mine.json", R"({"shell": {"layers": 7}})");
    EXPECT_EQ(run("material check gone.json mine.json"), 1);
    EXPECT_EQ(Json::parse(out)["shell"]["layers"], 7);
}

TEST_F(Commands, ARecordingStreamsOnePictureALineToEachOutput) {
    ASSERT_EQ(run("track demo --out take.jsonl --frames 6"), 0) << err;
    EXPECT_EQ(run("track take.jsonl --out take.jsonl"), 1);
    ASSERT_EQ(run("stream cards.glb --input take.jsonl --size 48x24 --output a/%04d.png null --output b/%d.png"), 0);
    EXPECT_EQ(files_in("a"), 6);
    EXPECT_EQ(load_image(home / "a/0005.png"), load_image(home / "b/5.png"));
    EXPECT_TRUE(said("wrote 6 frames") && !said("earlier run")) << err;
    ASSERT_EQ(run("stream cards.glb --input take.jsonl --size 48x24 --output a/%04d.png --frames 2"), 0);
    EXPECT_TRUE(said("a/0002.png") && said("earlier run")) << err;
}

TEST_F(Commands, CtrlCEndsAStreamWithWholeFiles) {
    for (const char* pace : {"", " --fps 20"}) {
        std::filesystem::remove_all(home / "a");
        test::Process process(
            command(fmt::format("stream cards.glb --input demo --size 48x24 --output a/%d.png{}", pace)));
        ASSERT_TRUE(test::eventually([&] { return files_in("a") > 2; })) << process.err();
        process.send(SIGINT);
        EXPECT_EQ(process.wait(), 0) << process.err();
        EXPECT_EQ(load_image(home / fmt::format("a/{}.png", files_in("a") - 1)).width, 48);
    }
}

TEST_F(Commands, WithNoDisplayTheStudioWritesADemoAndSaysWhere) {
    ASSERT_EQ(run("cards.glb --size 48x24", {"XDG_CACHE_HOME=" + (home / "100%").string()}), 0) << err;
    EXPECT_TRUE(said("no display")) << err;
    EXPECT_TRUE(said("floof/demo")) << err;
    EXPECT_GT(files_in("100%/floof/demo"), 10);
}

TEST_F(Commands, ThePenguinTalksThroughAWholeClip) {
    FLOOF_SKIP_WITHOUT_SHARED();
    std::filesystem::create_directory_symlink(test::shared_dir() / "data", home / "samples");
    ASSERT_EQ(run("stream samples/avatars/chill_penguin.vrm --input samples/faces/grid_swiz3n.mpg --size 96x96 "
                  "--output out/%04d.png"),
              0)
        << err;
    EXPECT_EQ(files_in("out"), 75);
    EXPECT_NE(load_image(home / "out/0000.png"), load_image(home / "out/0040.png"));
}

}  // namespace
}  // namespace floof
