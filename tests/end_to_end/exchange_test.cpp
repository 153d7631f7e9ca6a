#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/picture_match.h"
#include "material/preset_file.h"
#include "process.h"
#include "support/glb_builder.h"

namespace floof::test {
namespace fs = std::filesystem;
using Words = std::vector<std::string>;

class Exchange : public testing::Test {
protected:
    testing::AssertionResult succeeds(const Words& command) {
        Process process(command);
        const int status = process.wait();
        out_ = process.out();
        return testing::AssertionResult(status == 0) << "exit " << status << ": " << out_ << process.err();
    }
    testing::AssertionResult floof(const Words& arguments) { return succeeds(floof_command(home_, arguments)); }

    Image picture(const std::string& avatar) {
        EXPECT_TRUE(floof({"render", avatar, "--out", "x.png", "--size", "128x128", "--frame", "full"}));
        return load_image(home_ / "x.png");
    }

    /// With the faults that exporters commonly leave.
    std::string rigged_ball() {
        GlbBuilder model(sphere(10));
        model.texture({2, 1, {255, 0, 0, 255, 0, 0, 255, 255}}).paint({0.9F, 0.6F, 0.2F, 1});
        model.morph("jawOpen", {0, 0.1F, 0}).morph("still", glm::vec3(0)).bind(model.node("head", model.node("hips")));
        model.mesh(card(1), "Eye").set("/nodes/3/scale", "[-0.5, 0.5, 0.5]").set("/nodes/3/translation", "[0, 0, 0.6]");
        model.set("/materials/0/normalTexture", R"({"index": -1})").set("/materials/0/emissiveFactor", "[0, 0, 0]");
        return model.set("/materials/1/emissiveFactor", "[0, 3, 0]").save(home_ / "ball.glb");
    }

    std::string obj_without_uvs() {
        return home_.write("tent.obj",
                           "v 0 0 0\nv 1 0 0\nv 0.5 1 0.3\nv 0.5 0 1\nf 1 3 2\nf 1 4 3\nf 2 3 4\nf 1 2 4\n");
    }

    void expect_valid_exports(const Words& avatars) {
        const fs::path validator = fs::path(FLOOF_PROGRAM).parent_path() / "npm/node_modules/gltf-validator";
        if (!fs::exists(validator)) {
            GTEST_SKIP() << "needs npm's gltf-validator in " << validator << ", which tools/test installs";
        }
        Words command = {"node", source_dir() / "tests/end_to_end/validate_gltf.cjs", validator};
        EXPECT_FALSE(succeeds({command[0], command[1], command[2], rigged_ball()})) << "it finds nothing at all";
        for (const std::string& avatar : avatars) {
            command.push_back(home_ / "out" / (fs::path(avatar).filename().string() + ".glb"));
            EXPECT_TRUE(floof({"export", avatar, "--out", command.back()}));
        }
        EXPECT_TRUE(succeeds(command));
    }

    ScratchFolder home_;
    std::string out_;
};

TEST_F(Exchange, AnExportAloneGivesTheSamePicture) {
    ASSERT_TRUE(floof({"furify", obj_without_uvs(), "--out", "groomed"}));
    for (const std::string& avatar : {rigged_ball(), std::string("groomed")}) {
        ASSERT_TRUE(floof({"export", avatar, "--out", "out/a.glb"}));
        fs::rename(home_ / "out/a.glb", home_ / "alone.glb");
        const PictureMatch match = match_pictures(picture(avatar), picture("alone.glb"));
        EXPECT_LT(match.mean_error, 0.2) << avatar;
        EXPECT_GT(match.outline_overlap, 0.995) << avatar;
    }
}

TEST_F(Exchange, KhronosFindsNoErrorInAnExport) {
    ASSERT_TRUE(floof({"furify", obj_without_uvs(), "--out", "groomed"}));
    expect_valid_exports({rigged_ball(), "groomed", "fox"});
}

TEST_F(Exchange, KhronosFindsNoErrorInTheExportedSamples) {
    FLOOF_SKIP_WITHOUT_SHARED();
    const fs::path samples = shared_dir() / "data/avatars";
    expect_valid_exports({samples / "chill_penguin.vrm", samples / "kenney_character.fbx", samples / "Fox/Fox.gltf"});
}

TEST_F(Exchange, MasksAreTakenApartAndPutTogether) {
    const Image mask{2, 1, {1, 2, 3, 0, 250, 251, 252, 253}};
    save_png(mask, home_ / "fur.png");
    ASSERT_TRUE(floof({"mask", "unpack", "fur.png", "--out", "parts"}));
    ASSERT_TRUE(floof({"mask", "pack", "--red", "parts/fur_red.png", "--green", "parts/fur_green.png", "--blue",
                       "parts/fur_blue.png", "--alpha", "parts/fur_alpha.png", "--out", "again.png"}));
    EXPECT_EQ(load_image(home_ / "again.png"), mask);
}

TEST_F(Exchange, AnImportWritesAPresetAndListsWhatItLeft) {
    home_.write("a.mat", "Material:\n  m_SavedProperties:\n    m_Floats:\n    - _FurAO: 0.75\n    - _FurMeshType: 1\n");
    ASSERT_TRUE(floof({"material", "import", "a.mat", "--out", "a.json"}));
    EXPECT_NE(out_.find("_FurMeshType"), std::string::npos);
    EXPECT_EQ(load_preset(home_ / "a.json").shell->opacity, 0.75F);

    home_.write("b.xml", "<params><strandwidth>0.002</strandwidth></params>");
    ASSERT_TRUE(floof({"material", "import", "b.xml", "--out", "b.json"}));
    EXPECT_TRUE(load_preset(home_ / "b.json").strands);
}

TEST_F(Exchange, TheSchemaTakesTheBundledPresetsAndNoFaultyOne) {
    if (!succeeds({"/usr/bin/python3", "-c", "import jsonschema"})) {
        GTEST_SKIP() << "needs python3-jsonschema";
    }
    ASSERT_TRUE(floof({"material", "schema"}));
    const Words check = {"/usr/bin/python3", "-m", "jsonschema", home_.write("schema.json", out_)};
    Words all = check;
    for (const std::string& name : bundled_presets()) {
        all.insert(all.end(), {"-i", load_material(name).file});
    }
    EXPECT_TRUE(succeeds(all));
    for (const char* shell : {R"({"layers": 129})", R"({"lenght": 1})", R"({"tint": "red"})"}) {
        Words one = check;
        one.insert(one.end(), {"-i", home_.write("bad.json", std::string(R"({"shell": )") + shell + '}')});
        EXPECT_FALSE(succeeds(one)) << shell;
    }
}

TEST_F(Exchange, ADecimalCommaLocaleChangesNothing) {
    if (!succeeds({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", home_ / "de_DE"})) {
        GTEST_SKIP() << "needs the package locales";
    }
    const Words german = {"LOCPATH=" + home_.path().string(), "LC_ALL=de_DE"};
    ASSERT_TRUE(succeeds({german[0], german[1], "locale", "decimal_point"}) && out_ == ",\n");
    home_.write("a.json", R"({"shell": {"length": 0.125, "gloss": "0.25"}})");
    ASSERT_TRUE(succeeds(
        floof_command(home_, {"export", obj_without_uvs(), "--material", "a.json", "--out", "de.glb"}, german)));
    ASSERT_TRUE(succeeds(floof_command(home_, {"material", "check", "a.json"}, german)));
    EXPECT_EQ(Json::parse(out_)["shell"]["length"], 0.125);
    EXPECT_EQ(Json::parse(out_)["shell"]["gloss"], 0.25);
    ASSERT_TRUE(floof({"export", obj_without_uvs(), "--material", "a.json", "--out", "c.glb"}));
    EXPECT_TRUE(read_file(home_ / "de.glb", 1U << 20U) == read_file(home_ / "c.glb", 1U << 20U));
}

}  // namespace floof::test
