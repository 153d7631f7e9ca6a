#include "fuzz/targets/targets.h"
#include "import/fbx/fbx_shapes.h"
#include "import/fbx/fbx_textures.h"
#include "support/fbx_text.h"

namespace floof::test {
namespace {

/// All but Assimp's part, which runs in a child process because it is not safe.
bool prepare_for_assimp(std::string_view bytes) {
    FbxFile fbx("model.fbx", bytes);
    for (const FbxRecord& object : fbx.objects()) {
        const FbxRecord& vertices = object["Vertices"];
        const auto numbers = vertices.floats();
        require(!numbers || numbers->size() == vertices.array_size(), "an array is as long as it says");
    }
    ReadBudget budget("model.fbx", nullptr, {.megabytes = 64});
    choose_fbx_textures(fbx, "no such folder/model.fbx", RenamedPictures::kSought);
    const FbxShapes shapes(fbx, budget);
    const std::string written = fbx.bytes();
    require(FbxFile("model.fbx", written).bytes() == written, "a file reads back as it was written");
    return true;
}

}  // namespace

FuzzTarget fbx_target() {
    FbxText fbx;
    const int model = fbx.model("Body");
    fbx.shape(fbx.channel(fbx.grid(model, 2, 2), "smile"), "smile", {0, 4}, {0, 1.5F, 0, -2, 0, 1e-3F});
    const int material = fbx.object("Material", "Coat", "", model);
    for (const char* body : {"RelativeFilename: \"toon.bmp\"\n", "FileName: \"coat.png\"\n"}) {
        const int texture = fbx.object("Texture", "", "", 0, body);
        fbx.object("Video", "", "Clip", texture, "Content: , \"Zmxvb2Y=\"\n");
        fbx.connect(texture, material, "DiffuseColor");
    }
    const std::string text = fbx.text();
    return {"fbx", {text, FbxFile("model.fbx", text).bytes()}, prepare_for_assimp};
}

}  // namespace floof::test
