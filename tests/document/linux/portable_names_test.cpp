#include <gtest/gtest.h>

#include <set>

#include "core/file_names.h"
#include "core/text.h"
#include "document/save_avatar.h"
#include "support/avatars.h"

// Only Linux can hold the files that these start from.

namespace floof::test {
namespace {

Image shade(int level) {
    return {1, 1, {static_cast<std::uint8_t>(level), 0, 0, 255}};
}

std::vector<int> shades_worn(const Document& document) {
    std::vector<int> levels;
    levels.reserve(document.avatar->images.size());
    for (const Image& image : document.avatar->images) {
        levels.push_back(image.rgba[0]);
    }
    return levels;
}

TEST(PortableNames, OnlyWhatWindowsForbidsIsChanged) {
    for (const auto& [given, written] :
         std::vector<std::pair<const char*, const char*>>{{"aux.png", "aux_.png"},
                                                          {"CON", "CON_"},
                                                          {"Nul .tar.gz", "Nul _.tar.gz"},
                                                          {"lpt1.json", "lpt1_.json"},
                                                          {"COM².png", "COM²_.png"},
                                                          {"fur..", "fur_"},
                                                          {"com10.png", "com10.png"},
                                                          {"cone.png", "cone.png"},
                                                          {"Füchsin 狐.glb", "Füchsin 狐.glb"}}) {
        EXPECT_EQ(safe_file_name(given), written);
        EXPECT_EQ(portable_name(written), written);
    }
}

TEST(PortableNames, AFolderHoldsNoneThatWindowsForbidsOrConfusesAndWearsEveryPicture) {
    const ScratchFolder scratch;
    const std::vector<std::string> pictures = {"aux.png",      "a?b.png",      "con/a.png",   "end./a.png", "Fur.png",
                                               "fur.png",      "Maps/a.png",   "maps/b.png",  "maps/A.png", "a_b.png",
                                               "\x8A\xE7.png", "\x94\xAF.png", "\x8E\xA8.png"};
    std::string library;
    std::string model = "mtllib nul.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        save_png(shade(static_cast<int>(index)), scratch / "from" / pictures[index]);
        library += fmt::format("newmtl M{}\nmap_Kd {}\n", index, pictures[index]);
        model += fmt::format("usemtl M{}\nf 1/1 2/1 3/1\n", index);
    }
    scratch.write("from/nul.mtl", library);
    const Document given = load_document(scratch.write("from/prn.obj", model).string());
    ASSERT_EQ(shades_worn(given).size(), pictures.size());
    save_avatar(given, scratch / "first");
    save_avatar(load_document((scratch / "first").string()), scratch / "second");

    for (const char* folder : {"first", "second"}) {
        EXPECT_EQ(shades_worn(load_document((scratch / folder).string())), shades_worn(given));
        std::set<std::string> seen;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch / folder)) {
            const std::string name = entry.path().filename();
            EXPECT_EQ(portable_name(name), name);
            EXPECT_TRUE(seen.insert(to_lower(entry.path().string())).second) << entry.path();
        }
    }
}

TEST(PortableNames, AnOlderFolderWithADevicesNameKeepsItsCorrectedRig) {
    const ScratchFolder scratch;
    GlbBuilder model(card(2), "Fur");
    bind_to_all(model, add_chain(model, -1, {"Rex_Hips", "Rex_Head"}, {0, 0.5F, 0}));
    scratch.write("old/model/aux.glb.rig.txt", "corrected");
    model.save(scratch / "old/model/aux.glb");
    const Document old = load_document(scratch.write("old/avatar.json", R"({"model": "model/aux.glb"})").string());
    EXPECT_TRUE(old.avatar->rig.human_bones.contains("head"));
    save_avatar(old, scratch / "old");
    EXPECT_TRUE(load_document((scratch / "old").string()).avatar->rig.human_bones.contains("head"));
}

}  // namespace
}  // namespace floof::test
