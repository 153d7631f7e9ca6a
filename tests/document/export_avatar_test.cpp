#include "document/export_avatar.h"

#include <set>

#include "avatar/character.h"
#include "core/file_names.h"
#include "document/save_avatar.h"
#include "folder/avatar_source.h"
#include "import/gltf/gltf_file.h"
#include "material/sections.h"
#include "support/avatars.h"
#include "support/errors.h"
#include "support/system.h"

namespace floof::test {
namespace {

testing::AssertionResult have_one_shape(const Avatar& a, const Pose& a_pose, const Avatar& b, const Pose& b_pose) {
    const auto corners = [](const Avatar& avatar, const Pose& pose) {
        const std::vector<Vertex> vertices = posed_vertices(avatar, pose);
        std::multiset<std::array<long, 9>> triangles;
        for (auto index = avatar.mesh.indices.begin(); index != avatar.mesh.indices.end(); index += 3) {
            std::array<long, 9> numbers{};
            for (int at = 0; at < 9; ++at) {
                numbers.at(at) = std::lround(vertices[index[at / 3]].position[at % 3] * 1000);
            }
            triangles.insert(numbers);
        }
        return triangles;
    };
    return testing::AssertionResult(corners(a, a_pose) == corners(b, b_pose));
}

}  // namespace

class ExportAvatar : public testing::Test {
protected:
    Document open(const GlbBuilder& model) const { return load_document(model.save(folder_ / "model.glb").string()); }

    Document through_a_file(const Document& document) const {
        export_avatar(document, out_);
        return load_document(out_.string());
    }

    static void paint(Document& document, const GroomPoint& point) {
        document.grooms[0] = std::make_shared<SurfaceGroom>(
            SurfaceGroom{.points = std::vector(document.avatar->surfaces[0].vertex_count, point)});
    }

    ScratchFolder folder_;
    std::filesystem::path out_ = folder_ / "out/rex.glb";
};

TEST_F(ExportAvatar, PutsTheCombInColor0AndTheMaskInAPng) {
    Document document = open(GlbBuilder(card(1), "../Fur").mesh(card(1), "Eye"));
    const Image mask{1, 1, {1, 2, 3, 0}};
    set_picture(document.materials[0], material_key(kMaskKey), "gone.png", std::make_shared<Image>(mask));
    apply_setting(document.materials[0], "shell.flip_green=on");
    paint(document, {.comb = {0.6F, -0.8F}, .length = 0.25F});
    const ExportReport report = export_avatar(document, out_);

    ASSERT_EQ(report.files.size(), 2);
    EXPECT_EQ(report.files[1], folder_ / "out/rex_.._Fur_mask.png");
    EXPECT_EQ(load_image(report.files[1]), mask);
    std::filesystem::remove(report.files[1]);
    const Document again = load_document(out_.string());
    const glm::vec4 colour = again.avatar->mesh.vertices[0].colour;
    EXPECT_TRUE(near(colour, {0.8F, 0.1F, 0.5F}) && colour.a == 0.25F);
    EXPECT_EQ(*again.materials[0].mask, mask);
    EXPECT_FALSE(again.materials[0].shell->flip_green);
    EXPECT_TRUE(is_bare(again.materials[1]));
    EXPECT_EQ(*load_document(save_avatar(again, folder_ / "saved").source->file.string()).materials[0].mask, mask);
}

TEST_F(ExportAvatar, KeepsATintAndPaintedStrandsBesideTheComb) {
    Document document = open(GlbBuilder(card(1)).paint({0.9F, 0.2F, 0.1F, 1}));
    const GroomPoint point{.comb = {0.5F, 0}, .length = 0.5F, .strand_density = 0.25F, .strand_height = 0.75F};
    paint(document, point);
    const Document again = through_a_file(document);
    EXPECT_EQ(again.grooms[0]->points, std::vector(4, point));
    EXPECT_EQ(again.avatar->mesh.vertices[0].colour, glm::vec4(0.9F, 0.2F, 0.1F, 1));
    EXPECT_EQ(again.materials[0].shell->vertex_color, "tint");
}

TEST_F(ExportAvatar, WritesAPaintedMasksOwnLayoutAsAUvSet) {
    Document document = open(GlbBuilder(card(1)).morph("rise", {0, 1, 0}));
    const MaskLayout layout{{{0, 0}, {0, 0.5F}, {0.5F, 0}, {1, 1}, {1, 0.5F}, {0.5F, 1}}, 1, true};
    const Image mask{1, 1, {255, 255, 255, 40}};
    document.grooms[0] = std::make_shared<SurfaceGroom>(
        SurfaceGroom{.mask = std::make_shared<Image>(mask), .layout = std::make_shared<MaskLayout>(layout)});
    const Document again = through_a_file(document);
    const Mesh& mesh = again.avatar->mesh;
    for (std::size_t corner = 0; corner < layout.corners.size(); ++corner) {
        EXPECT_EQ(mesh.vertices[mesh.indices.at(corner)].uv[1], layout.corners[corner]);
    }
    EXPECT_EQ(again.materials[0].shell->mask_uv_set, 1);
    EXPECT_EQ(*again.materials[0].mask, mask);
    EXPECT_TRUE(
        have_one_shape(*document.avatar, last_morph_on(*document.avatar), *again.avatar, last_morph_on(*again.avatar)));
}

TEST_F(ExportAvatar, KeepsTheAvatarsSettings) {
    open(GlbBuilder(card(1)));
    folder_.write("avatar.json",
                  R"({"Model": "model.glb", "eyeDegrees": "7", "expressions": [{"name": "a", "key": "F9"}]})");
    const Document again = through_a_file(load_document(folder_.path().string()));
    EXPECT_EQ(again.avatar->rig.eye_degrees, 7);
    EXPECT_EQ(again.character->expressions.at(0).key, "F9");
}

TEST_F(ExportAvatar, KeepsSkinsMorphsAndMirroredParts) {
    GlbBuilder model(card(2));
    const int last = add_chain(model, -1, {"a", "b", "c", "d", "e"}, {0, 0.25F, 0});
    bind_to_all(model, last);
    model.attribute("WEIGHTS_0", model.accessor(std::vector(36, 0.125F), 4));
    model.attribute("JOINTS_1", model.accessor(std::vector<std::uint8_t>(36, 4), 4));
    model.attribute("WEIGHTS_1", model.accessor(std::vector(36, 0.125F), 4));
    model.morph("still", glm::vec3(0)).morph("rise", {0, 1, 0}).mesh(card(1), "hat").morph("rise", {0, 0, 1});
    const Document document = open(model.set("/nodes/6/scale", "[-1, 1, 1]"));
    const Document again = through_a_file(document);

    const auto moved = [](const Avatar& avatar) {
        Pose pose = file_pose(avatar);
        pose.morph_weights.at(index_named(avatar.mesh.morphs, "rise")) = 1;
        pose.nodes[node_named(avatar, "d")].translation.x = 2;
        return pose;
    };
    EXPECT_TRUE(have_one_shape(*document.avatar, moved(*document.avatar), *again.avatar, moved(*again.avatar)));
    EXPECT_FALSE(have_one_shape(*document.avatar, document.rest, *again.avatar, moved(*again.avatar)));
    EXPECT_EQ(again.avatar->mesh.morphs.size(), 2);
}

TEST_F(ExportAvatar, AVrmStaysOneAndKeepsWhatFloofDoesNotDraw) {
    GlbBuilder model(card(1), "unused");
    model.mesh(card(1), "coat").texture(Image::blank(2, 2)).morph("a", {1, 0, 0}).morph("b", {0, 1, 0});
    model.bind(model.node("skull", model.node("pelvis"), {0, 1, 0})).set("/nodes/0/mesh", "null");
    model.set("/materials/1/normalTexture", R"({"index": 0})").set("/extensions/VRM", R"({"meta": {"author": "Me"},
        "humanoid": {"humanBones": [{"bone": "head", "node": 3}]},
        "materialProperties": [{"name": "unused"}, {"name": "coat", "shader": "VRM/MToon"}],
        "blendShapeMaster": {"blendShapeGroups": [{"presetName": "joy", "binds": [{"mesh": 1, "index": 1}]}]}})");
    const Document document = open(model);
    out_.replace_extension(".vrm");
    const Document again = through_a_file(document);
    const Avatar& avatar = *again.avatar;
    EXPECT_TRUE(have_one_shape(*document.avatar, document.rest, avatar, again.rest));
    EXPECT_EQ(avatar.rig.human_bones.at("head"), node_named(avatar, "skull"));
    EXPECT_EQ(avatar.mesh.morphs.at(avatar.rig.expressions.at(0).binds.at(0).morph).name, "b");
    EXPECT_TRUE(avatar.surfaces.at(0).appearance.shade);

    const std::string bytes = read_file(out_, 1U << 20U);
    const GltfFile file(out_, bytes);
    EXPECT_EQ(file["extensions"]["VRM"]["meta"]["author"].text(), "Me");
    EXPECT_TRUE(file["materials"].at(0)["normalTexture"]["index"].element_of(file["textures"]));
}

TEST_F(ExportAvatar, NeverReplacesTheModelOrWritesThroughALink) {
    FLOOF_SKIP_WITHOUT_LINKS();
    const Document document = open(GlbBuilder(card(1)));
    EXPECT_TRUE(fails_with([&] { export_avatar(document, folder_ / "model.glb"); }, {"model.glb", "never rewrites"}));
    EXPECT_TRUE(fails_with([&] { export_avatar(document, folder_ / "model.vrm"); }, {"must end in .glb"}));
    std::filesystem::create_symlink(folder_.write("notes.txt", "mine"), folder_ / "a_coat_mask.png");
    export_avatar(document, folder_ / "a.glb");
    EXPECT_TRUE(file_holds(folder_ / "notes.txt", "mine"));
}

TEST_F(ExportAvatar, AnEmbeddedPresetThatCannotBeReadGivesWayToTheDefault) {
    GlbBuilder model(card(1));
    model.set("/extras/floof", "{}").set("/materials/0/extras/floof/preset", R"({"shell": {"mask": "spots.png"}})");
    save_png(Image::blank(1, 1), folder_ / "spots.png");
    const Document document = open(model);
    EXPECT_EQ(document.materials[0].name, "Default");
    EXPECT_NE(document.avatar->warnings.at(0).find("shell.mask"), std::string::npos);
}

}  // namespace floof::test
