#include <glm/gtc/type_precision.hpp>

#include "material/mask_channels.h"
#include "material/preset_schema.h"
#include "presets.h"
#include "support/system.h"

namespace floof::test {

TEST(MaskChannels, UnpackAndPackGiveTheMaskBack) {
    Image mask = Image::blank(16, 16);
    for (std::size_t at = 0; at < mask.rgba.size(); ++at) {
        mask.rgba[at] = at / 4 + at % 4 * 50;
    }
    const std::array<Image, 4> channels = unpack_mask(mask);
    EXPECT_EQ(glm::u8vec4(channels[3].rgba[0], channels[3].rgba[1], channels[3].rgba[2], channels[3].rgba[3]),
              glm::u8vec4(150, 150, 150, 255));
    EXPECT_EQ(pack_mask(channels), mask);
}

TEST(MaskChannels, SmallerPicturesAreStretchedAndAbsentOnesAreWhite) {
    const Image ramp{2, 1, {0, 0, 0, 255, 200, 200, 200, 255}};
    EXPECT_EQ(pack_mask({Image::blank(4, 1), Image(), Image(), ramp}),
              Image(4, 1, {0, 255, 255, 0, 0, 255, 255, 50, 0, 255, 255, 150, 0, 255, 255, 200}));
    EXPECT_TRUE(fails_with([] { pack_mask({}); }, {"at least one"}));
}

TEST(PresetSchema, TheShippedFileIsCurrent) {
    EXPECT_TRUE(load_json(source_dir() / "docs/preset.schema.json") == preset_schema())
        << "run: build/floof material schema > docs/preset.schema.json";
}

TEST_F(Presets, SavedElsewhereBringTheirPicturesAndReplaceNothing) {
    FLOOF_SKIP_WITHOUT_LINKS();
    const Image spots{1, 1, {9, 9, 9, 255}};
    save_png(spots, folder / "a/spots.png");
    folder.write("target.txt", "mine");
    std::filesystem::create_directory(folder / "b");
    std::filesystem::create_symlink("../target.txt", folder / "b/spots.png");
    const Material material = load(R"("shell": {"mask": "a/spots.png"}, "strands": {"density_map": "a/spots.png"})");
    save_preset(material, folder / "b/coat.json");
    save_preset(material, folder / "b/coat.json");
    std::filesystem::remove_all(folder / "a");

    const Material moved = load_preset(folder / "b/coat.json");
    EXPECT_EQ(*moved.mask, spots);
    EXPECT_EQ(*find_map(moved, "strands.density_map"), spots);
    EXPECT_EQ(read_file(folder / "target.txt", 10), "mine");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "b"), {}), 3);
}

TEST_F(Presets, SavedInPlaceGoOnSharingAPictureFromOutsideTheirFolder) {
    save_png(Image::blank(1, 1), folder / "masks/spots.png");
    const auto file = folder.write("presets/coat.json", R"({"shell": {"mask": "../masks/spots.png"}})");
    save_preset(load_preset(file), file);
    EXPECT_EQ(load_json(file)["shell"]["mask"], "../masks/spots.png");
}

}  // namespace floof::test
