#include <gtest/gtest.h>

#include "process.h"
#include "support/three_cards.h"

namespace floof::test {

/// Each refusal must come within one second of processor time and 400 MB of address space.
class Limits : public testing::Test {
protected:
    testing::AssertionResult refuses(const std::vector<std::string>& arguments, std::string_view limit) const {
        Process process(floof_command(home_, arguments, {"prlimit", "--cpu=1", "--as=400000000", "--core=0"}));
        const int status = process.wait();
        const std::string message = process.err();
        return testing::AssertionResult((status == 1 || status == 2) && message.find(limit) != std::string::npos)
               << "exit " << status << ": " << message;
    }

    testing::AssertionResult refuses_preset(const std::string& text, std::string_view limit) const {
        return refuses({"material", "check", home_.write("a.json", text)}, limit);
    }

    std::string sparse_file(std::string_view name, std::uintmax_t size) const {
        std::filesystem::resize_file(home_.write(name, "glTF"), size);
        return home_ / name;
    }

    ScratchFolder home_;
};

TEST_F(Limits, OfAModelsSize) {
    EXPECT_TRUE(refuses({"inspect", sparse_file("big.glb", (512U << 20U) + 1)}, "512 MB"));
    home_.write("linked.gltf",
                R"({"nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "count": 3, "type": "VEC3", "componentType": 5126}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "big.glb"}]})");
    EXPECT_TRUE(refuses({"inspect", "linked.gltf"}, "512 MB"));
}

TEST_F(Limits, OfTriangles) {
    GlbBuilder(card(1)).set("/accessors/3/count", "6000003").save(home_ / "many.glb");
    EXPECT_TRUE(refuses({"inspect", "many.glb"}, "2 million"));
    std::string quads = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
    for (int face = 0; face <= 1'000'000; ++face) {
        quads += "f 1 2 3 4\n";
    }
    EXPECT_TRUE(refuses({"inspect", home_.write("many.obj", quads)}, "2 million"));
}

TEST_F(Limits, OfAnImagesSide) {
    using namespace std::string_literals;
    home_.write("huge.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\x40\1\x40\x20\x08"s);  // The header of 16385 by 16385.
    EXPECT_TRUE(refuses_preset(R"({"shell": {"mask": "huge.tga"}})", "16384"));
    EXPECT_TRUE(refuses({"mask", "unpack", "huge.tga", "--out", "parts"}, "16384"));
}

TEST_F(Limits, OfJson) {
    EXPECT_TRUE(refuses({"material", "check", sparse_file("big.json", (16U << 20U) + 1)}, "16 MB"));
    EXPECT_TRUE(refuses({"inspect", "big.json"}, "16 MB"));
    EXPECT_TRUE(refuses_preset(std::string(65, '[') + std::string(65, ']'), "64 levels"));
    EXPECT_TRUE(refuses_preset(std::string().append(15'000'000, '['), "64 levels"));
    std::string wide = "{";
    for (int key = 0; key < 500'000; ++key) {
        wide += '"' + std::to_string(key) + "\": 0,";
    }
    EXPECT_TRUE(refuses_preset(wide + '}', "5000 keys"));
}

TEST_F(Limits, OfLayersAndStrands) {
    EXPECT_TRUE(refuses_preset(R"({"shell": {"layers": 129}})", "128"));
    EXPECT_TRUE(refuses_preset(R"({"strands": {"count": 1000001}})", "1000000"));
}

TEST_F(Limits, OfTheOutput) {
    for (const char* size : {"7681x100", "100x4321"}) {
        EXPECT_TRUE(refuses({"render", save_three_cards(home_), "--out", "x.png", "--size", size}, "7680"));
    }
}

}  // namespace floof::test
