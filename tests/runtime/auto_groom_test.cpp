#include "document/auto_groom.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "../document/groomed.h"
#include "document/export_avatar.h"
#include "document/fitted_groom.h"
#include "document/furify_document.h"
#include "document/furify_settings.h"
#include "document/save_avatar.h"
#include "fur/groom_file.h"
#include "material/preset_file.h"
#include "runtime/scene_options.h"
#include "support/drawings.h"
#include "support/dressed_critter.h"
#include "support/errors.h"
#include "support/scoped_variable.h"

namespace floof::test {
namespace {

class AutoGroom : public testing::Test {
protected:
    std::string file_of(const GlbBuilder& model) const { return model.save(folder / "model.glb").string(); }
    Document open(const GlbBuilder& model, const SceneOptions& options = {}) const {
        return load_scene(file_of(model), options).document;
    }

    /// The renderer is given what `--groom none` gives it, so the picture is the same.
    static void expect_untouched(const std::string& avatar, SceneOptions options = {}) {
        const Document opened = load_scene(avatar, options).document;
        options.groom = GroomMode::kNone;
        const Document plain = load_scene(avatar, options).document;
        EXPECT_EQ(opened.furify, nullptr) << avatar;
        EXPECT_EQ(encode_groom(*opened.avatar, opened.grooms), encode_groom(*plain.avatar, plain.grooms)) << avatar;
        EXPECT_TRUE(std::ranges::equal(opened.materials, plain.materials, same_coat)) << avatar;
    }

    /// The critter's head, in white, with the alpha that `alpha_at` gives each position.
    static GlbBuilder with_head_alpha(const std::function<float(const glm::vec3&)>& alpha_at) {
        const Geometry head = sphere(12);
        std::vector<float> colours;
        for (const glm::vec3& position : head.positions) {
            colours.insert(colours.end(), {1, 1, 1, alpha_at(position)});
        }
        GlbBuilder model(head);
        model.attribute("COLOR_0", model.accessor(colours, 4));
        model.mesh(critter::ball(critter::kLeftEye, 0.16F, 4), "Eye");
        return model;
    }

    /// White, with a dark spot a little above the equator in each of these columns. The front is column 64.
    static Image ball_picture(const std::vector<float>& spots) {
        Image picture = Image::blank(128, 64);
        std::ranges::fill(picture.rgba, 255);
        for (const float x : spots) {
            paint_oval(picture, {x, 27}, {3, 3}, kInk);
        }
        return picture;
    }

    ScratchFolder folder;
};

TEST_F(AutoGroom, GivesABareCharacterWhatFurifyWould) {
    const Groomed opened(open(critter::dressed()));
    EXPECT_GT(opened.length(critter::kCrown), 0.3F);
    EXPECT_EQ(opened.length(critter::kEyeFront), 0);
    EXPECT_EQ(opened.length(critter::kShirtFront), 0);

    Document furified = open(critter::dressed(), {.groom = GroomMode::kNone});
    EXPECT_FALSE(has_groom(furified.grooms));
    furify_document(furified);
    EXPECT_EQ(furified.grooms[0]->points, opened.document.grooms[0]->points);
    EXPECT_TRUE(same_coat(furified.materials[0], opened.document.materials[0]));
    EXPECT_FALSE(has_groom(open(critter::dressed(), {.no_fur = true}).grooms));
}

TEST_F(AutoGroom, KeepsDyeOffBarePartsAlsoWhenSavedOrExported) {
    const Document opened = open(critter::dressed());
    EXPECT_TRUE(opened.grooms[0]->keeps_bare_colour);
    save_avatar(opened, folder / "saved");
    EXPECT_TRUE(load_document((folder / "saved").string()).grooms[0]->keeps_bare_colour);
    export_avatar(opened, folder / "exported.glb");
    const Document exported = load_document((folder / "exported.glb").string());
    ASSERT_NE(exported.grooms[0], nullptr);
    EXPECT_TRUE(exported.grooms[0]->keeps_bare_colour);
}

TEST_F(AutoGroom, KeepsTheMeaningOfPresetsAndSettings) {
    const Groomed wolf(open(critter::dressed(), {.materials = {"wolf"}}));
    EXPECT_TRUE(same_coat(wolf.document.materials[0], load_material("wolf")));
    EXPECT_EQ(wolf.length(critter::kEyeFront), 0);
    EXPECT_EQ(wolf.length(critter::kShirtFront), 0);

    const Groomed set(open(critter::dressed(), {.materials = {"Shirt=sheep"}, .settings = {"shell.length=5"}}));
    EXPECT_FLOAT_EQ(set.length(critter::kShirtFront), 1) << "it was given fur by name";
    EXPECT_EQ(set.length(critter::kEyeFront), 0);
    EXPECT_FLOAT_EQ(resolved_shell(set.document.materials[0], 2.8F).length, 10) << "as with the default preset";
}

TEST_F(AutoGroom, KeepsShortFurShortUnderALongPreset) {
    Document document = open(critter::dressed());
    SurfaceGroom groom = *document.grooms[0];
    groom.points[0].length = 0.3F;
    groom.points[1].length = 0.9F;
    document.grooms[0] = std::make_shared<const SurfaceGroom>(groom);
    FittedGroom fitted(document, 0);
    EXPECT_EQ(fitted.groom(), document.grooms[0]);

    document.materials[0].shell->length *= 5;
    ASSERT_TRUE(fitted.update(document, 0));
    EXPECT_FALSE(fitted.update(document, 0));
    EXPECT_FLOAT_EQ(fitted.groom()->points[0].length, 0.3F / 4);
    EXPECT_FLOAT_EQ(fitted.groom()->points[1].length, 0.9F);

    export_avatar(document, folder / "long.glb");
    const Document exported = load_document((folder / "long.glb").string());
    EXPECT_NEAR(exported.avatar->mesh.vertices[0].colour.a, 0.3F / 4, 1e-4F);

    document.furify = nullptr;  // As in a folder from an earlier version.
    EXPECT_EQ(FittedGroom(document, 0).groom(), document.grooms[0]);
}

TEST_F(AutoGroom, LeavesTestShapesAlone) {
    Geometry ring = card(24);
    for (glm::vec3& position : ring.positions) {
        const glm::vec2 angle = 6.2832F * glm::vec2(position);
        const float out = 1 + 0.3F * std::cos(angle.y);
        const glm::quat tilt = glm::angleAxis(0.6F, glm::vec3(1, 0, 0));
        position = tilt * glm::vec3(out * std::cos(angle.x), 0.3F * std::sin(angle.y), out * std::sin(angle.x));
    }
    expect_untouched(file_of(GlbBuilder(ring)));
    expect_untouched(file_of(GlbBuilder(card()).mesh(card(), "Eye")));
    expect_untouched(file_of(GlbBuilder(sphere(8)).mesh(critter::ball({1, 0, 0}, 1, 8), "other")));
    expect_untouched(file_of(GlbBuilder(sphere(13))));
    Geometry pear = sphere(16);
    for (glm::vec3& position : pear.positions) {
        position *= glm::vec3(1 - position.y, 1, 1 - position.y);
    }
    expect_untouched(file_of(GlbBuilder(pear)));
    expect_untouched(file_of(GlbBuilder(sphere(12)).texture(ball_picture({}))));
    GlbBuilder moving(sphere(16));
    expect_untouched(file_of(moving.bind(moving.node("head")).morph("jawOpen", glm::vec3(0.25F, 0, 0))));
}

TEST_F(AutoGroom, KnowsACharacterByItsSkeletonOrItsShape) {
    GlbBuilder rigged(sphere(8));
    const int hips = rigged.node("hips");
    const int spine = rigged.node("spine", hips, {0, 0.1F, 0});
    rigged.bind(rigged.node("head", spine, {0, 0.1F, 0}));
    EXPECT_TRUE(needs_auto_groom(load_document(file_of(rigged))));

    Geometry bust = sphere(24);
    for (glm::vec3& position : bust.positions) {  // A snout, and wide shoulders.
        position.z += position.z > 0.3F && position.y > 0 ? 0.4F : 0;
        position.x *= position.y < -0.1F ? 2 : 1;
    }
    EXPECT_TRUE(needs_auto_groom(load_document(file_of(GlbBuilder(bust)))));
    for (glm::vec3& position : bust.positions) {  // It leans, and looks to one side.
        position = glm::angleAxis(1.2F, glm::normalize(glm::vec3(0, 1, 0.5F))) * position;
    }
    EXPECT_TRUE(needs_auto_groom(load_document(file_of(GlbBuilder(bust)))));
}

TEST_F(AutoGroom, KnowsABallByItsPaintedEyes) {
    GlbBuilder ball(sphere(12));
    ball.texture(ball_picture({56, 72})).set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[1, 1, 1, 1]");
    EXPECT_EQ(Groomed(open(ball)).length({0.18F, 0.115F, 0.45F}), 0);
}

TEST_F(AutoGroom, OpensWithItsPresetAndAWarningIfFurifyFails) {
    Document document = load_document(file_of(critter::dressed()));
    const std::vector<Material> presets = document.materials;
    test::set_variable("FLOOF_DATA_DIR", folder.path());  // Furify needs the default preset, which is not there.
    const std::vector<std::string> warnings = auto_groom(document);
    test::set_variable("FLOOF_DATA_DIR", "");
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_NE(warnings[0].find("could not be groomed"), std::string::npos) << warnings[0];
    EXPECT_NE(warnings[0].find("default.json"), std::string::npos) << warnings[0];
    EXPECT_FALSE(has_groom(document.grooms));
    EXPECT_EQ(document.furify, nullptr);
    EXPECT_TRUE(std::ranges::equal(document.materials, presets, same_coat));
}

TEST_F(AutoGroom, LeavesACombedModelAsItIs) {
    GlbBuilder combed(sphere(8));
    combed.paint({0.5F, 0.2F, 1, 0.7F}).mesh(critter::ball(critter::kLeftEye, 0.16F, 4), "Eye");
    expect_untouched(file_of(combed));
    expect_untouched(file_of(critter::dressed(glm::vec4(0.5F, 0.2F, 0, 1))), {.settings = {"shell.vertex_color=comb"}});
    EXPECT_TRUE(needs_auto_groom(load_document(file_of(critter::dressed(glm::vec4(0.5F, 0.2F, 0, 1))))))
        << "under the default preset, that is paint";
}

TEST_F(AutoGroom, DoesNotTakeBluePaintForAComb) {
    GlbBuilder painted = critter::dressed(glm::vec4(0.9F, 0.3F, 0.05F, 1));
    EXPECT_TRUE(needs_auto_groom(load_document(file_of(painted.paint({0.1F, 0.2F, 0.8F, 1})))));
}

TEST_F(AutoGroom, LeavesSavedFoldersAndExportsAsTheyAre) {
    const Document plain = open(critter::dressed(), {.groom = GroomMode::kNone});
    save_avatar(plain, folder / "saved");
    expect_untouched((folder / "saved").string());
    Document shaved = plain;  // Its export has no length anywhere, which would be stray alpha in another's model.
    for (std::size_t surface = 0; surface < shaved.grooms.size(); ++surface) {
        const std::vector points(shaved.avatar->surfaces[surface].vertex_count, GroomPoint{.length = 0});
        shaved.grooms[surface] = std::make_shared<const SurfaceGroom>(SurfaceGroom{points});
    }
    export_avatar(shaved, folder / "exported.glb");
    expect_untouched((folder / "exported.glb").string());
}

TEST_F(AutoGroom, IgnoresStrayAlphaAndHonoursPaintedLengths) {
    const Groomed whole(open(with_head_alpha([](const glm::vec3&) { return 1.0F; })));
    const glm::vec3 back(0, 0, -0.5F);
    for (const float neck : {-1.0F, -0.2F}) {
        const Groomed stray(open(with_head_alpha([&](const glm::vec3& at) { return at.y > neck ? 0.0F : 1.0F; })));
        EXPECT_EQ(stray.document.grooms[0]->points, whole.document.grooms[0]->points) << neck;
    }
    const Groomed painted(open(with_head_alpha([](const glm::vec3& at) { return at.y < -0.3F ? 0.0F : 0.5F; })));
    EXPECT_GT(whole.length(back), 0.3F);
    EXPECT_FLOAT_EQ(painted.length(back), whole.length(back) / 2);
    EXPECT_EQ(painted.length({0, -0.5F, 0}), 0);
}

TEST_F(AutoGroom, MasksAPictureAndLeavesItsFlowToThePreset) {
    const std::string picture = folder.write("cat.png", encode_png(face())).string();
    const Document opened = load_scene(picture, {}).document;
    ASSERT_NE(opened.grooms[0], nullptr);
    EXPECT_NE(opened.grooms[0]->mask, nullptr);
    EXPECT_TRUE(opened.grooms[0]->points.empty());
    EXPECT_TRUE(has_groom(load_scene(picture, {.materials = {"wolf"}}).document.grooms));
    EXPECT_FALSE(has_groom(load_scene(picture, {.settings = {"sprite.region=" + picture}}).document.grooms));
}

TEST_F(AutoGroom, SeesThePictureThatAFlagGives) {
    GlbBuilder model(sphere(12));
    model.set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[1, 1, 1, 1]");
    model.mesh(critter::ball(critter::kTooth, 0.16F, 4), "Teeth");
    const glm::vec3 painted_eye(0.18F, 0.115F, 0.45F);
    EXPECT_GT(Groomed(open(model)).length(painted_eye), 0);
    const std::string flag = "coat=" + folder.write("eyes.png", encode_png(ball_picture({56, 72}))).string();
    EXPECT_EQ(Groomed(open(model, {.textures = {flag}})).length(painted_eye), 0);
}

TEST_F(AutoGroom, CanBeCancelledAtEachStep) {
    Document document = load_document(file_of(critter::dressed()));
    for (const float moment : {0.0F, 0.6F}) {
        const auto cancel = [&](float done, std::string_view /*step*/) {
            if (done >= moment) {
                fail("cancelled");
            }
        };
        EXPECT_TRUE(fails_with([&] { auto_groom(document, cancel); }, {"cancelled"}));
        EXPECT_FALSE(has_groom(document.grooms));
    }
}

TEST_F(AutoGroom, AFolderKeepsItsSwitchesAndKeysFromLaterVersions) {
    file_of(critter::dressed());
    const auto with = [&](std::string_view settings) {
        return load_document(
            folder.write("avatar.json", fmt::format(R"({{"model": "model.glb", "furify": {}}})", settings)).string());
    };
    Document document = with(R"({"coverage": "whole-body", "fur": {"hair": true, "wings": true}, "later": 1})");
    EXPECT_EQ(document_warnings(document), std::vector<std::string>());
    const FurChoices choices{HumanCoverage::kWholeBody, {{BodyPart::kHair, true}}};
    EXPECT_EQ(fur_choices(document), choices);

    document.furify =
        std::make_shared<const FurifySettings>(FurifySettings{with_part_fur(choices, BodyPart::kHair, false, true)});
    save_avatar(document, folder / "saved");
    EXPECT_EQ(*load_document((folder / "saved").string()).furify, *document.furify);
    const Json saved = load_json(folder / "saved/avatar.json")["furify"];
    EXPECT_EQ(saved["fur"].dump(), R"({"wings":true})");
    EXPECT_EQ(saved["later"].dump(), "1");
    EXPECT_TRUE(fails_with([&] { with(R"({"coverage": "all"})"); }, {"furify.coverage", "whole-body"}));
}

}  // namespace
}  // namespace floof::test
