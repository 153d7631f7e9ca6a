#include <gtest/gtest.h>

#include <glm/gtc/matrix_transform.hpp>

#include "avatar/posing.h"
#include "avatar/skinning.h"
#include "document/props/prop_fit.h"
#include "document/save_avatar.h"
#include "folder/prop_files.h"
#include "runtime/prop_wearer.h"
#include "runtime/scene_options.h"
#include "support/avatars.h"
#include "support/drawings.h"
#include "support/errors.h"

namespace floof::test {
namespace {

namespace fs = std::filesystem;

Bounds bounds_in_scene(const PlacedProp& prop) {
    Bounds bounds;
    for (const PropVertex& vertex : prop.model->vertices) {
        bounds.add(prop.to_scene * glm::vec4(vertex.position, 1));
    }
    return bounds;
}

Bounds worn_bounds(const Document& document, const Pose& pose, const std::string& name) {
    return bounds_in_scene(PropWearer().place(document, pose, {name}).at(0));
}

/// A ball of that radius on a neck and a body, whose size is in proportion.
Document snowman(const ScratchFolder& folder, float radius) {
    const auto ball = [&](const glm::vec3& radii, float height) {
        Geometry shape = sphere(16);
        for (glm::vec3& position : shape.positions) {
            position = radius * (2.0F * position * radii + glm::vec3(0, height, 0));
        }
        return shape;
    };
    GlbBuilder model(ball(glm::vec3(1), 4));
    const int hips = model.node("hips", -1, {0, radius, 0});
    const int neck = model.node("neck", hips, {0, 1.5F * radius, 0});
    model.bind(model.node("head", neck, {0, 0.6F * radius, 0}));
    // The inside of its mouth reaches down into the top of the neck.
    model.mesh(ball({0.1F, 0.4F, 0.08F}, 3.15F), "coat").bind(neck);
    model.mesh(ball({0.4F, 1.2F, 0.4F}, 2.8F), "coat").bind(neck).mesh(ball({1, 1.2F, 0.8F}, 1.2F), "coat").bind(hips);
    return load_document(model.save(folder / "snowman.glb").string());
}

TEST(Props, BundledOnesFitAHeadAndANeckOfAnySize) {
    const ScratchFolder folder;
    for (const float radius : {0.01F, 30.0F}) {
        SCOPED_TRACE(radius);
        const Document document = snowman(folder, radius);
        const auto bounds = [&](const char* name) {
            const Bounds own = worn_bounds(document, document.rest, name);
            return Bounds{own.min / radius, own.max / radius};
        };
        EXPECT_NEAR(bounds("headphones").max.x, 1.3F, 0.15F);
        EXPECT_NEAR(bounds("headphones").max.y, 5.12F, 0.08F);
        EXPECT_NEAR(bounds("cap").max.y, 5.2F, 0.15F);
        EXPECT_GT(bounds("cap").min.y, 3.9F);
        EXPECT_NEAR(bounds("glasses").max.z, 1.1F, 0.12F);
        for (const char* name : {"collar", "bandana"}) {
            EXPECT_NEAR(bounds(name).max.x, 0.55F, 0.15F) << name;
            EXPECT_NEAR(bounds(name).max.y, 2.8F, 0.35F) << name;
            EXPECT_LT(bounds(name).min.z, -0.42F) << name;
        }
    }
}

TEST(Props, FollowTheirBoneAndTheirOffsets) {
    const ScratchFolder folder;
    Document document = snowman(folder, 1);
    const Bounds usual = worn_bounds(document, document.rest, "glasses");
    const Bounds collar = worn_bounds(document, document.rest, "collar");
    Pose turned = document.rest;
    turn_node(document.avatar->skeleton, turned, node_named(*document.avatar, "head"),
              glm::angleAxis(glm::half_pi<float>(), glm::vec3(0, 1, 0)));
    EXPECT_NEAR(worn_bounds(document, turned, "glasses").max.x, usual.max.z, 1e-3F);
    EXPECT_TRUE(near(worn_bounds(document, turned, "collar").max, collar.max));

    Character character = *document.character;
    Prop& glasses = character.props.at(index_named(character.props, "glasses"));
    glasses.bone = "hips";
    glasses.y = 0.5F;
    document.character = std::make_shared<const Character>(character);
    EXPECT_TRUE(near(worn_bounds(document, turned, "glasses").max, usual.max + glm::vec3(0, 1, 0), 0.03F));
}

TEST(Props, GlassesFindTheEyesOfTheBundledAvatars) {
    for (const char* name : {"fox", "snow_leopard"}) {
        const Document document = load_document(name);
        const PropFit fit(*document.avatar);
        const glm::vec3 eye =
            node_matrix(document.avatar->skeleton, document.rest, human_bone(document.avatar->rig, "leftEye"))[3];
        EXPECT_LT(glm::distance(fit.eye, glm::vec2(eye)), fit.eye_radius) << name;
    }
}

TEST(Props, FilesAreSavedInTheFolderAndOutliveTheirOriginals) {
    const ScratchFolder folder;
    const std::string model = GlbBuilder(sphere(8)).save(folder / "ball.glb").string();
    const std::string hat = GlbBuilder(sphere(6)).save(folder / "hat.glb").string();
    save_png(disc(), folder / "badge.png");
    const Scene scene =
        load_scene(model, {.groom = GroomMode::kNone, .props = {hat, (folder / "badge.png").string(), "Cap"}});
    const Bounds placed = worn_bounds(scene.document, scene.document.rest, "hat");
    EXPECT_NEAR(placed.max.y, 0.55F, 0.03F) << "it starts at the top of the head, and within the picture";
    save_avatar(save_avatar(scene.document, folder / "saved"), folder / "saved");
    fs::remove(hat);
    fs::remove(folder / "badge.png");

    Document opened = load_document((folder / "saved").string());
    EXPECT_EQ(document_warnings(opened), std::vector<std::string>());
    EXPECT_TRUE(near(worn_bounds(opened, opened.rest, "hat").max, placed.max));
    EXPECT_EQ(PropWearer().place(opened, opened.rest, {"badge"}).at(0).model->images.at(0), disc());
    for (const Prop& prop : opened.character->props) {
        EXPECT_EQ(prop.hidden, prop.name != "hat" && prop.name != "badge" && prop.name != "cap") << prop.name;
    }

    // A file that has gone costs only its own prop, and comes back with it.
    fs::rename(folder / "saved/hat.glb", hat);
    opened = load_document((folder / "saved").string());
    EXPECT_NE(document_warnings(opened).at(0).find("hat.glb"), std::string::npos);
    EXPECT_EQ(PropWearer().place(opened, opened.rest, {"hat", "badge"}).size(), 1U);
    save_avatar(opened, folder / "saved");
    fs::rename(hat, folder / "saved/hat.glb");
    EXPECT_EQ(document_warnings(load_document((folder / "saved").string())), std::vector<std::string>());
}

TEST(Props, WhatCannotBeWornIsRefusedByName) {
    const ScratchFolder folder;
    const std::string model = GlbBuilder(sphere(8)).save(folder / "ball.glb").string();
    const auto wear = [&](const std::string& prop) { load_scene(model, {.groom = GroomMode::kNone, .props = {prop}}); };
    EXPECT_TRUE(fails_with([&] { wear("hedphones"); }, {"hedphones", "headphones, glasses"}));
    EXPECT_TRUE(fails_with([&] { wear(folder.write("hat.obj", "v 0 0 0").string()); }, {"hat.obj", ".glb"}));
    EXPECT_TRUE(fails_with([&] { wear(folder.write("hat.glb", "no model").string()); }, {"hat.glb"}));
    EXPECT_TRUE(fails_with([&] { wear((folder / "absent.png").string()); }, {"absent.png"}));
}

}  // namespace
}  // namespace floof::test
