#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

#include "avatar/character.h"
#include "core/file_names.h"
#include "document/save_avatar.h"
#include "fixture.h"
#include "runtime/camera_glide.h"
#include "runtime/offline.h"
#include "studio/files/merge.h"
#include "studio/placer.h"
#include "support/errors.h"
#include "support/eventually.h"
#include "support/glb_builder.h"

namespace floof::test {
namespace {

/// The parts of a Session that place the avatar. Nothing is drawn.
struct PlacingStudio {
    explicit PlacingStudio(const std::string& avatar, const SceneOptions& flags = {})
        : options{.avatar = avatar, .scene = flags} {}

    const Camera& camera() { return workspace.view().camera; }
    Area box() const { return placed_box(placer.shot(), placer.placement()); }

    void resize(int width, int height) {
        workspace.view().width = width;
        workspace.view().height = height;
        placer.update();
    }

    StudioOptions options;
    Notices notices;
    SettingsStore settings{options, false, notices};
    Workspace workspace{options, settings, notices, {}};
    Placer placer{workspace};
};

class Placing : public StudioTest {
protected:
    /// As version 0.1 stored a camera that had been moved.
    void store_old_camera(const std::string& avatar) const {
        Json settings;
        settings["avatars"][resolved_path(avatar).string()]["camera"] =
            Json::parse(R"({"eye": [0.5, 1, 2], "target": [0, 0.25, 0], "fov": 30})");
        folder.write("config/floof/settings.json", settings.dump());
    }

    std::string save_folder() const {
        save_avatar(load_document(model), folder / "mine");
        return (folder / "mine").string();
    }

    static constexpr Camera kOldCamera{.eye = {0.5F, 1, 2}, .target = {0, 0.25F, 0}, .fov_degrees = 30};
};

TEST_F(Placing, ACornerHoldsAtAnyShapeOfOutputAndLeavesTheEyeWhereItWas) {
    PlacingStudio studio(model);
    const Camera centred = studio.camera();
    EXPECT_EQ(centred, framed_camera(studio.workspace.document().current(), studio.workspace.view(), Framing::kBust));
    studio.placer.put_in_corner({1, 1});
    EXPECT_EQ(studio.camera().eye, centred.eye);
    EXPECT_EQ(studio.camera().target, centred.target);
    for (const glm::ivec2 size : {glm::ivec2(1280, 720), {720, 1280}, {500, 500}}) {
        studio.resize(size.x, size.y);
        EXPECT_NEAR(studio.box().max.x, 0.5 * size.x / size.y, 1e-5);
        EXPECT_NEAR(studio.box().max.y, 0.5, 1e-5);
        EXPECT_GT(studio.box().min.y, -0.3);
    }
}

TEST_F(Placing, AStickerOutlineGetsRoomUntilItIsUndone) {
    PlacingStudio studio(model);
    studio.resize(1000, 200);  // The cards are wide, and this leaves them least room above.
    const Camera close = studio.camera();
    studio.workspace.document().edit(
        [](Document& document) { apply_settings(document, {"effects.sticker=on", "effects.sticker_width=6"}); });
    studio.placer.update();
    EXPECT_GT(studio.camera().eye.z, close.eye.z);
    studio.workspace.document().undo();
    studio.placer.update();
    EXPECT_EQ(studio.camera(), close);
}

TEST_F(Placing, ADragGoesWhereItIsLedButCannotLoseTheAvatar) {
    PlacingStudio studio(model);
    const Shot& shot = studio.placer.shot();
    studio.placer.set(with_box_at(shot, {}, {-0.61F, -0.13F}, 0.3F));
    EXPECT_NEAR(glm::distance(studio.box().min, glm::vec2(-0.61F, -0.13F)), 0, 1e-5);
    studio.placer.set(with_box_at(shot, {}, {-40, 40}, 0.3F));
    EXPECT_NEAR(glm::distance(studio.box().centre(), glm::vec2(-shot.aspect / 2, 0.5F)), 0, 1e-5);
    studio.placer.set({.scale = 0.3F, .offset = {50, -50}});  // As if typed into a file.
    studio.resize(400, 800);
    EXPECT_NEAR(glm::distance(studio.box().centre(), glm::vec2(0.25F, -0.5F)), 0, 1e-5);
}

TEST_F(Placing, ABustKeepsItsCutBelowThePicture) {
    Image bust = Image::blank(64, 64);
    for (int y = 12; y < 64; ++y) {
        std::fill(bust.pixel(16, y), bust.pixel(48, y), 255);
    }
    PlacingStudio studio(folder.write("bust.png", encode_png(bust)).string());
    EXPECT_FALSE(studio.placer.suits_corner({1, -1}));
    for (const Framing framing : {Framing::kBust, Framing::kFull}) {
        studio.placer.frame(framing);
        studio.placer.put_in_corner({-1, 1});
        const Camera& camera = studio.camera();
        const float view_height = 2 * camera.eye.z * std::tan(glm::radians(camera.fov_degrees) / 2);
        EXPECT_GE(camera.shift.y + camera.target.y / view_height, 0.5F) << "the cut is at y = 0";
    }
}

TEST_F(Placing, ABareModelRemembersItWithNoSaveAndThroughAReload) {
    Camera placed;
    {
        PlacingStudio studio(model);
        studio.placer.put_in_corner({-1, 1});
        placed = studio.camera();
        EXPECT_FALSE(studio.workspace.document().unsaved());
        std::vector<std::string> warnings;
        merge_avatar(studio.workspace.document(), load_document(model), warnings);
        studio.workspace.save_settings();
    }
    {
        PlacingStudio flagged(model, {.framing = Framing::kBust});
        EXPECT_EQ(flagged.camera().shift, glm::vec2(0));
        flagged.workspace.save_settings();
    }
    EXPECT_NE(placed.shift, glm::vec2(0));
    EXPECT_EQ(PlacingStudio(model).camera(), placed);
}

TEST_F(Placing, ASavedFolderStreamsWithItUnlessAFlagSaysOtherwise) {
    const std::string mine = save_folder();
    PlacingStudio studio(mine);
    studio.placer.set({.turn = 25, .tilt = 10, .scale = 0.4F, .anchor = {1, -1}, .offset = {-0.1F, 0.05F}});
    EXPECT_LT(studio.camera().eye.x, studio.camera().target.x);
    EXPECT_GT(studio.camera().eye.y, studio.camera().target.y);
    EXPECT_TRUE(studio.workspace.document().unsaved());
    studio.workspace.save_to(mine);
    EXPECT_EQ(document_warnings(load_document(mine)), document_warnings(load_document(model)));
    EXPECT_EQ(load_scene(mine, {}).view.camera, studio.camera());
    EXPECT_EQ(load_scene(mine, {.framing = Framing::kBust}).view.camera, load_scene(model, {}).view.camera);
}

TEST_F(Placing, AnOldCameraInTheSettingsIsTheBroadcastsUntilItIsReplaced) {
    for (const std::string& avatar : {model, save_folder()}) {
        store_old_camera(avatar);
        {
            PlacingStudio studio(avatar);
            EXPECT_EQ(studio.camera(), kOldCamera);
            EXPECT_FALSE(studio.workspace.document().unsaved());
            studio.placer.set({});
            avatar == model ? studio.workspace.save_settings() : studio.workspace.save_to(avatar);
        }
        EXPECT_EQ(PlacingStudio(avatar).placer.placement(), Placement());
    }
}

TEST_F(Placing, ItIsUndoneAndTakesOverFromAFlag) {
    PlacingStudio studio(model, {.eye = kOldCamera.eye, .target = kOldCamera.target, .fov_degrees = 30});
    studio.placer.put_in_corner({1, 1});
    studio.placer.frame(Framing::kHead);
    EXPECT_NE(studio.camera(), kOldCamera);
    while (studio.workspace.document().undo()) {
        studio.placer.update();
    }
    EXPECT_EQ(studio.camera(), kOldCamera);
    studio.placer.set({});
    EXPECT_EQ(studio.camera(), load_scene(model, {}).view.camera);
}

TEST_F(Placing, ALockHoldsAgainstPresetsUndoAndRedo) {
    PlacingStudio studio(model);
    OpenDocument& open = studio.workspace.document();
    open.edit([](Document& document) { document.lighting.key_intensity = 2; });
    studio.placer.put_in_corner({1, 1});
    Placement placement = studio.placer.placement();
    placement.locked = true;
    studio.placer.set(placement);
    studio.placer.put_in_corner({-1, 1});
    studio.placer.frame(Framing::kHead);
    while (open.undo()) {
        EXPECT_EQ(open.current().placement, placement);
    }
    EXPECT_EQ(open.current().lighting, Lighting()) << "earlier work is still undone";
    while (open.redo()) {
        EXPECT_EQ(open.current().placement, placement);
    }
    placement.locked = false;
    studio.placer.set(placement);
    EXPECT_TRUE(open.undo() && open.current().placement.locked);
    EXPECT_TRUE(open.redo() && !open.current().placement.locked);
}

TEST_F(Placing, RevertingABareModelsUnsavedFurLeavesItWhereItIs) {
    PlacingStudio studio(model);
    studio.placer.put_in_corner({1, 1});
    const Camera placed = studio.camera();
    studio.workspace.document().edit([](Document& document) { apply_settings(document, {"shell.gloss=0.91"}); });
    ASSERT_TRUE(studio.workspace.document().unsaved());
    studio.workspace.open(model);
    ASSERT_TRUE(eventually([&] { return studio.workspace.update(); }));
    studio.placer.update();
    EXPECT_FALSE(studio.workspace.document().unsaved());
    EXPECT_EQ(studio.camera(), placed);
}

TEST_F(Placing, AFittedFramingKeepsToTheCornerAndASavedCameraIsAsItWas) {
    store_old_camera(model);
    PlacingStudio studio(model);
    const Document& document = studio.workspace.document().current();
    const View& view = studio.workspace.view();
    EXPECT_EQ(camera_of(document, view, {.view = "bust"}), framed_camera(document, view, Framing::kBust));
    studio.placer.put_in_corner({1, 1});
    EXPECT_EQ(camera_of(document, view, {.view = "bust"}), studio.camera());
    EXPECT_EQ(view.fitted_cameras, fitted_cameras(document, view)) << "they are ready before a frame asks";
    EXPECT_EQ(camera_of(document, view, {.eye = kOldCamera.eye, .target = kOldCamera.target, .fov = 30}), kOldCamera);
}

TEST_F(Placing, ABadValueIsNamedAndUnknownKeysSurvive) {
    const auto open = [&](const std::string& placement) {
        folder.write("avatar.json", fmt::format(R"({{"model": "cards.glb", "placement": {}}})", placement));
        return load_document(folder.path().string());
    };
    EXPECT_TRUE(fails_with([&] { open(R"({"scale": 0})"); }, {"placement.scale", "0.1 to 4"}));
    EXPECT_TRUE(fails_with([&] { open(R"({"across": "up"})"); }, {"placement.across", "left"}));
    EXPECT_TRUE(fails_with([&] { open(R"({"eye": [0, 0, 0]})"); }, {"placement", "eye"}));
    save_avatar(open(R"({"down": "bottom", "later": 7})"), folder / "copy");
    EXPECT_EQ(load_json(folder / "copy/avatar.json")["placement"]["later"], 7);
    EXPECT_EQ(load_document((folder / "copy").string()).placement.anchor, glm::ivec2(0, 1));
}

TEST_F(Placing, AShiftedLensMovesThePictureAndOutputsHaveNoGuideLines) {
    GlbBuilder(sphere(8)).save(folder / "ball.glb");
    const auto ball = [&](const char* guides) {
        return load_scene((folder / "ball.glb").string(),
                          {.settings = {"shell.enabled=false", "strands.enabled=true", "strands.count=100", guides,
                                        "light.shadow_strength=0"},
                           .size = glm::ivec2(48, 32),
                           .eye = glm::vec3(0, 0, 2),
                           .fov_degrees = 90});
    };
    const Image plain = render_still(ball("strands.show_guides=false"), std::nullopt);
    Scene scene = ball("strands.show_guides=true");
    scene.view.camera.shift = {0.25F, -0.125F};
    const auto error_of = [&](const Image& moved) {
        int error = 0;
        for (int y = 4; y < 32; ++y) {
            for (int byte = 0; byte < 4 * 40; ++byte) {
                error += std::abs(plain.pixel(0, y)[byte] - moved.pixel(8, y - 4)[byte]) > 24 ? 1 : 0;
            }
        }
        return error;
    };
    EXPECT_EQ(plain.pixel(24, 16)[3], 255);
    EXPECT_LT(error_of(render_still(scene, std::nullopt)), 10);
    scene.view.guides = true;
    EXPECT_GT(error_of(render_still(scene, std::nullopt)), 30);
}

}  // namespace
}  // namespace floof::test
