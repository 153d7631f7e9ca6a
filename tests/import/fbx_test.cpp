#include <gtest/gtest.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <set>

#include "import/fbx/fbx_file.h"
#include "import/fbx/read_fbx.h"
#include "import/import_job.h"
#include "import/import_model.h"
#include "support/errors.h"
#include "support/fbx_text.h"
#include "support/folders.h"

namespace floof::test {
namespace {

/// A vertex's x and y, and how far it moves along z.
using Moves = std::multiset<std::array<float, 3>>;
using Names = std::vector<std::string>;

Moves moves_of(const Mesh& mesh, std::size_t morph) {
    Moves moves;
    for (const MorphDelta& delta : mesh.morphs.at(morph).deltas) {
        if (const glm::vec3& place = mesh.vertices[delta.vertex].position; delta.position != glm::vec3(0)) {
            moves.insert({place.x, place.y, delta.position.z});
        }
    }
    return moves;
}

Names morph_names_of(const Mesh& mesh) {
    Names names(mesh.morphs.size());
    std::ranges::transform(mesh.morphs, names.begin(), &Morph::name);
    return names;
}

std::string as_binary(const std::string& text) {
    return FbxFile("model.fbx", text).bytes();
}

class FbxImport : public testing::Test {
protected:
    Avatar open(const std::string& content) const { return import_model(folder_.write("model.fbx", content)); }

    int grid_with_materials(const std::string& name, int steps, int materials) {
        const int model = fbx_.model(name);
        for (int at = 0; at < materials; ++at) {
            fbx_.object("Material", name + std::to_string(at), "", model);
        }
        return fbx_.grid(model, steps, materials);
    }

    /// The width of the picture that colours a material whose diffuse colour has these textures.
    int chosen_width(const Names& textures, ImportJob job = {}) const {
        FbxText fbx;
        const int model = fbx.model("Card");
        fbx.grid(model, 1);
        const int material = fbx.object("Material", "Coat", "", model);
        for (const std::string& body : textures) {
            fbx.connect(fbx.object("Texture", "", "", 0, body), material, "DiffuseColor");
        }
        const Avatar avatar = import_model(folder_.write("model.fbx", fbx.text()), nullptr, job);
        return avatar.images.at(avatar.surfaces[0].appearance.base_texture.value().image).width;
    }

    ScratchFolder folder_;
    FbxText fbx_;
};

TEST_F(FbxImport, EachShapeMovesItsOwnMeshInEveryMaterial) {
    const int body = grid_with_materials("Body", 2, 2);
    const int hat = grid_with_materials("Hat", 1, 1);
    fbx_.shape(fbx_.channel(body, "puff channel"), "puff", {4, 0}, {0, 0, 1, 0, 0, 2},
               FbxText::array("Normals", std::vector<float>{9, 9, 9, 9, 9, 9}));
    fbx_.shape(fbx_.channel(body, "still channel"), "still", {}, {});
    fbx_.shape(fbx_.channel(hat, "tip.tip"), "tip shape", {3}, {0, 0, 3});

    for (const std::string& content : {fbx_.text(), as_binary(fbx_.text())}) {
        const Mesh mesh = open(content).mesh;
        // As version 0.1 named them: by the shape on a mesh with several materials, and else by the channel.
        ASSERT_EQ(morph_names_of(mesh), (Names{"puff", "still", "tip"}));
        EXPECT_EQ(moves_of(mesh, 0), (Moves{{0, 0, 2}, {1, 1, 1}, {1, 1, 1}}));
        EXPECT_EQ(moves_of(mesh, 1), Moves());
        EXPECT_EQ(moves_of(mesh, 2), (Moves{{1, 1, 3}}));
    }
}

TEST_F(FbxImport, AChannelsNameMeansItsFullShapeAndNumberedNamesKeepTheirs) {
    const int lid = grid_with_materials("Lid", 1, 1);
    const int blink = fbx_.channel(lid, "blink");
    for (const float depth : {1.0F, 2.0F, 3.0F}) {
        fbx_.shape(blink, "", {0}, {0, 0, depth});
    }
    fbx_.shape(fbx_.channel(lid, "smile"), "", {0}, {0, 0, 4});
    const Mesh mesh = open(fbx_.text()).mesh;
    // Unity numbers the channels, so they come first.
    ASSERT_EQ(morph_names_of(mesh), (Names{"blink", "smile", "blink 2", "blink 3", "blink in-between"}));
    std::size_t morph = 0;
    for (const float depth : {3.0F, 4.0F, 2.0F, 3.0F, 1.0F}) {
        EXPECT_EQ(moves_of(mesh, morph++), (Moves{{0, 0, depth}}));
    }
}

TEST_F(FbxImport, AChannelsWeightsSayWhichShapeIsFull) {
    const int lid = grid_with_materials("Lid", 2, 2);
    const int blink =
        fbx_.object("Deformer", "blink", "BlendShapeChannel", fbx_.object("Deformer", "", "BlendShape", lid),
                    FbxText::array("FullWeights", std::vector{50, 100, 150}));
    fbx_.shape(blink, "half", {0}, {0, 0, 1});
    fbx_.shape(blink, "shut", {0}, {0, 0, 2});
    fbx_.shape(blink, "squeezed", {0}, {0, 0, 3});
    fbx_.shape(fbx_.channel(lid, "smile channel"), "smile", {0}, {0, 0, 4});
    const Mesh mesh = open(fbx_.text()).mesh;
    ASSERT_EQ(morph_names_of(mesh), (Names{"shut", "smile", "half", "squeezed"}));
    EXPECT_EQ(moves_of(mesh, 0), (Moves{{0, 0, 2}}));
    EXPECT_EQ(moves_of(mesh, 2), (Moves{{0, 0, 1}}));
}

TEST_F(FbxImport, PointsAtOnePlaceMoveApart) {
    const int lips = fbx_.object("Geometry", "", "Mesh", fbx_.model("Lips"),
                                 FbxText::array("Vertices", std::vector{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, -1, 0}) +
                                     FbxText::array("PolygonVertexIndex", std::vector{0, 1, ~2, 3, 4, ~1}));
    fbx_.shape(fbx_.channel(lips, "open"), "", {3}, {0, 0, 1});
    const Mesh mesh = open(fbx_.text()).mesh;
    EXPECT_EQ(mesh.vertices.size(), 5);
    EXPECT_EQ(moves_of(mesh, 0), (Moves{{0, 0, 1}}));
}

TEST_F(FbxImport, AMeshThatIsShownTwiceMovesTwice) {
    const int ear = grid_with_materials("Left", 1, 1);
    fbx_.connect(ear, fbx_.model("Right"));
    fbx_.shape(fbx_.channel(ear, "flick"), "other name", {1}, {0, 0, 1});
    const Mesh mesh = open(fbx_.text()).mesh;
    EXPECT_EQ(morph_names_of(mesh), Names{"flick"});
    EXPECT_EQ(moves_of(mesh, 0), (Moves{{1, 0, 1}, {1, 0, 1}}));
}

TEST_F(FbxImport, TheDraftHoldsOneDeltaForEachPointThatMoves) {
    const int body = grid_with_materials("Body", 4, 1);
    // A point twice, one that stays, and two that the mesh lacks.
    fbx_.shape(fbx_.channel(body, "poke"), "", {12, 12, 6, 25, -1}, {0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 0, 1, 0, 0, 1});
    const Draft draft = read_fbx(folder_ / "model.fbx", fbx_.text());
    EXPECT_EQ(draft.parts.at(0).mesh.vertices.size(), 25);
    EXPECT_EQ(draft.parts[0].mesh.morphs.at(0).deltas.size(), 1);
    EXPECT_EQ(moves_of(draft.parts[0].mesh, 0), (Moves{{2, 2, 3}}));
}

TEST_F(FbxImport, ADamagedShapeIsLeftOutWithAWarning) {
    const int body = grid_with_materials("Body", 1, 1);
    fbx_.shape(fbx_.channel(body, "short"), "", {0, 1}, {0, 0, 1});
    fbx_.shape(fbx_.channel(body, "sound"), "", {0}, {0, 0, 1});
    const Avatar avatar = open(fbx_.text());
    EXPECT_EQ(morph_names_of(avatar.mesh), Names{"sound"});
    EXPECT_NE(avatar.warnings.at(0).find("1 of its shapes"), std::string::npos);
}

TEST_F(FbxImport, OfSeveralDiffuseMapsTheFirstThatIsThereAndIsNoRampIsTaken) {
    const auto linked = [&](const std::string& name, int width) {
        folder_.write(name, encode_png(Image::blank(width, 1)));
        return "RelativeFilename: \"" + name + "\"\n";
    };
    const std::string coat = linked("coat.png", 1);
    const std::string other = linked("other.png", 2);
    const std::string ramp = linked("Toon05.png", 3);
    EXPECT_EQ(chosen_width({coat, ramp}), 1);
    EXPECT_EQ(chosen_width({ramp, coat}), 1);
    EXPECT_EQ(chosen_width({coat, other}), 1);
    EXPECT_EQ(chosen_width({"RelativeFilename: \"lost.png\"\n", other}), 2);
    EXPECT_EQ(chosen_width({ramp}), 3);
    EXPECT_EQ(chosen_width({"RelativeFilename: \"lost.png\"\n", ramp}, {.searches_surroundings = false}), 3)
        << "A saved folder keeps the picture that it was saved with";
}

TEST_F(FbxImport, AColourPictureThatWasRenamedALittleIsFoundAndKept) {
    const int model = fbx_.model("Card");
    fbx_.grid(model, 1);
    const int material = fbx_.object("Material", "Coat", "", model);
    fbx_.connect(fbx_.object("Texture", "", "", 0, "RelativeFilename: \"C:\\art\\coat_05.png\"\n"), material,
                 "DiffuseColor");
    fbx_.connect(fbx_.object("Texture", "", "", 0, "RelativeFilename: \"coat_06.png\"\n"), material, "NormalMap");
    const auto is_coloured_with = [&](const std::string& another) {
        folder_.write(another, encode_png(Image::blank(1, 1)));
        return open(fbx_.text()).surfaces[0].appearance.base_texture.has_value();
    };
    for (const char* unfit : {"preview.png", "coat_05_n.png", "coat_06.png"}) {
        EXPECT_FALSE(is_coloured_with(unfit)) << unfit;
    }
    EXPECT_TRUE(is_coloured_with("Coat_5.png"));
    ModelFiles files;
    EXPECT_NE(import_model(folder_ / "model.fbx", &files).warnings.at(0).find(R"("Coat_5.png" is used)"),
              std::string::npos);
    EXPECT_EQ(files.at(1).path.filename(), "Coat_5.png");
    EXPECT_FALSE(is_coloured_with("coat_07.png")) << "Either might be meant";
}

TEST_F(FbxImport, AConstraintDoesNotRefuseTheFile) {
    grid_with_materials("Body", 1, 1);
    const std::string text = fbx_.text();
    FbxFile file("model.fbx", text);
    file.connections().push_back(file.make_record("C", FbxValues().text("PO").id(1).text("Constrained Object").id(2)));
    EXPECT_EQ(open(file.bytes()).mesh.vertices.size(), 4);
}

TEST_F(FbxImport, AByteSizedPropertyDoesNotRefuseTheFile) {
    grid_with_materials("Body", 1, 1);
    const std::string text = fbx_.text();
    FbxFile file("model.fbx", text);
    file.objects().at(0).children.push_back({"Channels", 1, "Z\2"});
    EXPECT_EQ(open(file.bytes()).mesh.vertices.size(), 4);
}

TEST(FbxFile, JoinsThePiecesOfAnEmbeddedFile) {
    FbxText text;
    text.object("Video", "", "Clip", 0, "Content: ,\n\"Zmxv\",\n\"b2Y=\" ; A comment.\n");
    const std::string content = text.text();
    EXPECT_EQ(FbxFile("model.fbx", content).objects().at(0)["Content"].text(0), "floof");
}

TEST(FbxFile, AllowsBlanksBeforeAColon) {
    FbxText text;
    text.object("Texture", "", "", 0, "Version : 202\nFileName\t: \"coat.png\"\n");
    const std::string content = text.text();
    EXPECT_EQ(FbxFile("model.fbx", content).objects().at(0)["FileName"].text(0), "coat.png");
}

TEST(FbxFile, UnpacksDeflatedDoublesAndRefusesALengthThatCannotBe) {
    const std::vector<double> numbers(300, 0.5);
    std::string packed(200, '\0');
    uLongf size = packed.size();
    ASSERT_EQ(compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(numbers.data()),
                       numbers.size() * sizeof(double)),
              Z_OK);
    const auto array_of = [&](std::uint32_t length) {
        const std::array<std::uint32_t, 3> header = {length, 1, static_cast<std::uint32_t>(size)};
        return 'd' + std::string(reinterpret_cast<const char*>(header.data()), sizeof header) + packed.substr(0, size);
    };
    EXPECT_EQ((FbxRecord{"Vertices", 1, array_of(300)}.floats()), std::vector(300, 0.5F));
    EXPECT_FALSE((FbxRecord{"Vertices", 1, array_of(303)}.floats()));
    EXPECT_FALSE((FbxRecord{"Vertices", 1, array_of(3'000'000'000)}.has_sound_values()));
}

TEST(FbxFile, IsCalledCutShortWhereverItIsCut) {
    FbxText text;
    text.shape(text.channel(text.grid(text.model("Body"), 1), "poke"), "", {0}, {0, 0, 1});
    const std::string binary = as_binary(text.text());
    // Less what may be missing without loss: the last newline, and the record of zeros that ends a binary file.
    for (const std::string& content :
         {text.text().substr(0, text.text().size() - 1), binary.substr(0, binary.size() - 25)}) {
        for (std::size_t size = 50; size < content.size(); ++size) {
            const std::string cut = content.substr(0, size);
            ASSERT_TRUE(fails_with([&] { const FbxFile fbx("model.fbx", cut); }, {"model.fbx", "cut short"})) << size;
        }
    }
}

}  // namespace
}  // namespace floof::test
