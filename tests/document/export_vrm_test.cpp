#include <nlohmann/json.hpp>

#include "animation/animator.h"
#include "core/files.h"
#include "document/export_avatar.h"
#include "document/surface_texture.h"
#include "import/gltf/gltf_file.h"
#include "support/avatars.h"
#include "support/errors.h"

namespace floof::test {

class ExportVrm : public testing::Test {
protected:
    /// The avatar that any other program sees: Floof takes no notice of its own extras under another generator's name.
    Avatar as_others_see(const std::filesystem::path& file) const {
        std::string bytes = read_file(file, 1U << 26U);
        const std::string_view generator = R"("generator":"Floof")";
        bytes.replace(bytes.find(generator), generator.size(), R"("generator":"Other")");
        return import_model(folder_.write("other.vrm", bytes));
    }

    static void expect_t_pose(const Avatar& avatar) {
        const Pose pose = file_pose(avatar);
        const auto place = [&](const std::string& bone) {
            return glm::vec3(node_matrix(avatar.skeleton, pose, avatar.rig.human_bones.at(bone))[3]);
        };
        for (const std::string side : {"left", "right"}) {
            const glm::vec3 outward(side == "left" ? 1 : -1, 0, 0);
            const auto direction = [&](const char* from, const char* to) {
                return glm::normalize(place(side + to) - place(side + from));
            };
            EXPECT_TRUE(near(direction("UpperArm", "LowerArm"), outward));
            EXPECT_TRUE(near(direction("LowerArm", "Hand"), outward));
            EXPECT_NEAR(direction("UpperLeg", "Foot").x, 0, 1e-3);
            if (avatar.rig.human_bones.contains(side + "IndexIntermediate")) {
                EXPECT_TRUE(near(direction("IndexProximal", "IndexIntermediate"), outward));
                EXPECT_TRUE(
                    near(direction("ThumbMetacarpal", "ThumbProximal"), glm::normalize(outward + glm::vec3(0, 0, 1))));
                const glm::vec3 across = direction("LittleProximal", "IndexProximal");
                EXPECT_TRUE(std::abs(across.y) < 1e-3 && across.z > 0) << "the palm faces down";
            }
        }
        EXPECT_NEAR(posed_bounds(avatar, pose).min.y, 0, 1e-3);
        for (const Node& node : avatar.skeleton.nodes) {
            EXPECT_TRUE(near(node.rest.scale, glm::vec3(1))) << node.name;
        }
    }

    /// The furthest that a vertex of one is from the other's, as each blinks, looks aside, smiles and wags.
    static float gap_in_motion(const Document& a, const Document& b) {
        const auto perform = [](const Document& document) {
            Animator animator(*document.avatar, document.character);
            FaceFrame face{.found = true};
            Pose pose;
            for (int frame = 0; frame < 30; ++frame) {
                face.shapes[Shape::kEyeBlinkLeft] = face.shapes[Shape::kEyeLookInRight] = 1;
                face.shapes[Shape::kMouthSmileLeft] = face.shapes[Shape::kJawOpen] = 0.6F;
                pose = animator.update(face, frame / 30.0);
            }
            return posed_vertices(*document.avatar, pose);
        };
        const std::vector<Vertex> of_a = perform(a);
        const std::vector<Vertex> of_b = perform(b);
        EXPECT_EQ(of_a.size(), of_b.size());
        float gap = 0;
        for (std::size_t at = 0; at < std::min(of_a.size(), of_b.size()); ++at) {
            gap = std::max(gap, glm::distance(of_a[at].position, of_b[at].position));
        }
        return gap;
    }

    /// In centimetres and off the origin, with bent arms, palms forward, splayed legs and no bone named as the spine.
    Document odd_humanoid(const std::string& left_foot = "foot.L") const {
        Geometry body = sphere(12);
        for (glm::vec3& position : body.positions) {
            position = position * glm::vec3(40, 170, 30) + glm::vec3(30, 90, 0);
        }
        GlbBuilder model(body);
        const int hips = model.node("hips", -1, {30, 90, 0});
        const int chest = add_chain(model, hips, {"belly", "chest"}, {0, 20, 0});
        add_chain(model, chest, {"head"}, {0, 25, 0});
        int last = add_chain(model, hips, {"tail.1", "tail.2"}, {0, 0, -30});
        for (const auto& [side, sign] : {std::pair(std::string(".L"), 1.0F), {".R", -1.0F}}) {
            const int elbow = add_chain(model, chest, {"upper_arm" + side, "forearm" + side}, {15 * sign, -10, 0});
            const int hand = model.node("hand" + side, elbow, {5 * sign, -15, 12});
            add_chain(model, hand, {"thumb.1" + side, "thumb.2" + side}, {4 * sign, -1, 0});
            add_chain(model, hand, {"index.1" + side, "index.2" + side}, {3 * sign, -5, 2});
            add_chain(model, hand, {"pinky.1" + side, "pinky.2" + side}, {-2 * sign, -5, 2});
            last = add_chain(model, hips, {"thigh" + side, "shin" + side, sign > 0 ? left_foot : "foot.R"},
                             {9 * sign, -27, 0});
        }
        bind_to_all(model, last);
        model.set("/materials/0/extensions",
                  R"({"VRMC_materials_mtoon": {}, "KHR_materials_specular": {"specularFactor": 0}})");
        return load_document(model.save(folder_ / "odd.glb").string());
    }

    ScratchFolder folder_;
    std::filesystem::path out_ = folder_ / "rex.vrm";
};

TEST_F(ExportVrm, OtherProgramsGetATPoseWithExpressionsAndSpringsAndNoComb) {
    EXPECT_EQ(export_avatar(load_document("fox"), out_).files, std::vector{out_});
    const Avatar seen = as_others_see(out_);
    EXPECT_EQ(seen.warnings, std::vector<std::string>());
    expect_t_pose(seen);
    const auto weight_in = [&](std::string_view expression, std::string_view morph) {
        const std::vector<MorphBind>& binds =
            seen.rig.expressions.at(index_named(seen.rig.expressions, expression)).binds;
        const auto bind = std::ranges::find(binds, index_named(seen.mesh.morphs, morph), &MorphBind::morph);
        return bind == binds.end() ? 0 : bind->weight;
    };
    for (const std::string_view shape : kShapeNames) {
        EXPECT_GT(weight_in(shape, shape), 0.95F) << shape;
    }
    EXPECT_GT(std::min(weight_in("blink", "eyeBlinkLeft"), weight_in("blink", "eyeBlinkRight")), 0.95F);
    EXPECT_EQ(weight_in("blinkLeft", "eyeBlinkRight"), 0);
    for (const auto& [expression, morph] : {std::pair("aa", "jawOpen"),
                                            {"ou", "mouthPucker"},
                                            {"oh", "mouthFunnel"},
                                            {"ih", "mouthStretchLeft"},
                                            {"ee", "mouthStretchRight"},
                                            {"happy", "mouthSmileLeft"},
                                            {"angry", "browDownLeft"},
                                            {"sad", "mouthFrownLeft"},
                                            {"relaxed", "mouthSmileLeft"},
                                            {"surprised", "eyeWideLeft"},
                                            {"wink", "eyeBlinkLeft"}}) {
        EXPECT_GT(weight_in(expression, morph), 0.3F) << expression;
    }
    EXPECT_EQ(seen.rig.expressions.at(index_named(seen.rig.expressions, "wink")).blink, Override::kBlend);
    EXPECT_EQ(seen.rig.expressions.at(index_named(seen.rig.expressions, "happy")).mouth, Override::kNone);

    ASSERT_EQ(seen.rig.model_springs.size(), 3U);
    Pose settled = file_pose(seen);
    ModelSprings(seen.rig).apply(seen.skeleton, 0, settled);
    for (const char* tip : {"TailTip", "LeftEarTip", "RightEarTip"}) {
        EXPECT_TRUE(near(place_of(seen, settled, tip), place_of(seen, file_pose(seen), tip))) << "a collider bends it";
    }
    EXPECT_TRUE(std::ranges::none_of(seen.rig.model_springs, [](const auto& each) { return each.colliders.empty(); }));

    const std::string bytes = read_file(out_, 1U << 26U);
    const GltfFile file(out_, bytes);
    for (const JsonCursor& primitive : file["meshes"].at(0)["primitives"].elements()) {
        EXPECT_FALSE(primitive["attributes"]["COLOR_0"]);
    }
}

TEST_F(ExportVrm, FloofOpensItAsItWasAndCanExportItAgain) {
    const Document fox = load_document("fox");
    export_avatar(fox, out_);
    const Document again = load_document(out_.string());
    EXPECT_EQ(document_warnings(again), std::vector<std::string>());
    EXPECT_LT(gap_in_motion(fox, again), 1e-4);
    EXPECT_EQ(names_of(again.character->expressions), names_of(fox.character->expressions));
    EXPECT_EQ(again.character->bone_drives, fox.character->bone_drives);
    const std::size_t fur = surface_named(fox, "Fur");
    EXPECT_TRUE(again.materials[fur].strands && *again.materials[fur].mask == *fox.materials[fur].mask);

    export_avatar(again, folder_ / "twice.vrm");
    expect_t_pose(as_others_see(folder_ / "twice.vrm"));
    export_avatar(again, folder_ / "plain.glb");
    EXPECT_FALSE(load_document((folder_ / "plain.glb").string()).avatar->licence.performer) << "it is not a VRM";
}

TEST_F(ExportVrm, AnAvatarThatFacesAwayIsTurnedToTheFront) {
    Document fox = load_document("fox");
    Avatar turned = *fox.avatar;
    for (const std::string side : {"left", "right"}) {
        turned.rig.human_bones[side + "Toes"] = static_cast<int>(turned.skeleton.nodes.size());
        turned.skeleton.nodes.push_back({.name = side + "Toes",
                                         .parent = turned.rig.human_bones.at(side + "Foot"),
                                         .rest = {.translation = {0, 0, 0.05F}}});
    }
    turned.skeleton.nodes[0].rest.rotation = glm::quat(0, 0, 1, 0) * turned.skeleton.nodes[0].rest.rotation;
    fox.avatar = std::make_shared<const Avatar>(std::move(turned));
    export_avatar(fox, out_);
    const Avatar seen = as_others_see(out_);
    EXPECT_GT(node_matrix(seen.skeleton, file_pose(seen), seen.rig.human_bones.at("leftUpperLeg"))[3].x, 0);
    expect_t_pose(seen);
}

TEST_F(ExportVrm, AnOddRigIsStraightenedAndScaledToMetres) {
    const Document odd = odd_humanoid();
    export_avatar(odd, out_);
    const Avatar seen = as_others_see(out_);
    expect_t_pose(seen);
    EXPECT_NEAR(posed_bounds(seen, file_pose(seen)).size().y, 1.6, 1e-3);
    EXPECT_EQ(seen.rig.human_bones.at("spine"), node_named(seen, "belly"));
    ASSERT_EQ(seen.rig.model_springs.size(), 1U);
    EXPECT_EQ(seen.rig.model_springs[0].joints.size(), 2U) << "the last bone swings too";
    const Appearance& look = seen.surfaces[0].appearance;
    EXPECT_TRUE(look.shade && look.specular == 1) << "three-vrm drops MToon beside KHR_materials_specular";
    EXPECT_EQ(seen.licence.modification, Licence::Modification::kForbidden);

    const Document again = load_document(out_.string());
    for (const char* bone : {"index.2.L", "foot.R", "tail.2"}) {
        EXPECT_TRUE(near(place_of(*again.avatar, again.rest, bone), place_of(*odd.avatar, odd.rest, bone), 0.01F));
    }
    EXPECT_TRUE(near(posed_bounds(*again.avatar, again.rest).max, posed_bounds(*odd.avatar, odd.rest).max, 0.01F));
}

TEST_F(ExportVrm, AModelWithoutTermsIsGivenNone) {
    export_avatar(odd_humanoid(), out_);
    const std::string bytes = read_file(out_, 1U << 26U);
    const GltfFile file(out_, bytes);
    const JsonCursor meta = file["extensions"]["VRMC_vrm"]["meta"];
    EXPECT_EQ(meta["authors"].at(0).text(), "Unknown");
    for (const char* term : {"avatarPermission", "commercialUsage", "modification", "allowRedistribution"}) {
        EXPECT_FALSE(meta[term]) << term;
    }
    EXPECT_TRUE(load_document(out_.string()).avatar->licence == Licence());
}

TEST_F(ExportVrm, APictureOfTheUsersOnABundledAvatarIsNotGivenAway) {
    Document fox = load_document("fox");
    give_texture(fox, "Fur", folder_.write("mine.png", encode_png(Image::blank(4, 4))));
    export_avatar(fox, out_);
    const Licence licence = import_model(out_).licence;
    EXPECT_EQ(licence.performer, Licence::Performer::kAuthor);
    EXPECT_EQ(licence.allows_redistribution, false);
}

TEST_F(ExportVrm, MissingBonesAreNamedAndNothingIsWritten) {
    EXPECT_TRUE(fails_with([&] { export_avatar(odd_humanoid("stump"), out_); }, {"humanoid bones: leftFoot."}));
    EXPECT_FALSE(std::filesystem::exists(out_));
}

}  // namespace floof::test
