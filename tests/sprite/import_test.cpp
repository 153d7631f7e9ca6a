#include <png.h>
#include <stb_image_write.h>

#include "document/document.h"
#include "document/save_avatar.h"
#include "folder/load_avatar.h"
#include "import/drawing/face_files.h"
#include "material/preset_file.h"
#include "material/sprite_look.h"
#include "support/drawings.h"
#include "support/errors.h"
#include "support/folders.h"

namespace floof::test {
namespace {

using Names = std::vector<std::string>;

class Pictures : public testing::Test {
protected:
    std::string save(std::string_view name, const Image& image) {
        return folder.write(name, encode_png(image)).string();
    }

    /// 8x8 pixels in one of libpng's formats.
    std::string save_as(png_uint_32 format, const void* pixels, const void* palette = nullptr) {
        png_image png{.version = PNG_IMAGE_VERSION, .width = 8, .height = 8, .format = format};
        png.colormap_entries = palette != nullptr ? 2 : 0;
        const std::string path = (folder / "typed.png").string();
        EXPECT_NE(png_image_write_to_file(&png, path.c_str(), 0, pixels, 0, palette), 0);
        return path;
    }

    static Rgba middle_of(const std::string& path) {
        const Image image = load_avatar(path).avatar.images.at(0);
        return rgba_at(image, image.width / 2, image.height / 2);
    }

    static Names face_names(const Avatar& avatar) {
        Names names;
        std::ranges::transform(avatar.drawing->faces, std::back_inserter(names), &DrawingFace::name);
        return names;
    }

    ScratchFolder folder;
};

TEST_F(Pictures, OfEveryKindOpen) {
    const std::vector<std::uint8_t> ones(64, 1);
    const std::array<Rgba, 2> palette = {Rgba{0, 0, 0, 0}, Rgba{10, 200, 30, 128}};
    EXPECT_EQ(middle_of(save_as(PNG_FORMAT_RGBA_COLORMAP, ones.data(), palette.data())), palette[1]);
    EXPECT_EQ(middle_of(save_as(PNG_FORMAT_GRAY, std::vector<std::uint8_t>(64, 90).data())), (Rgba{90, 90, 90, 255}));
    EXPECT_EQ(middle_of(save_as(PNG_FORMAT_LINEAR_RGB, std::vector<std::uint16_t>(192, 0x8080).data())),
              (Rgba{128, 128, 128, 255}));

    const std::string jpeg = (folder / "photo.JPG").string();
    ASSERT_NE(stbi_write_jpg(jpeg.c_str(), 256, 256, 4, disc().rgba.data(), 95), 0);
    EXPECT_NEAR(middle_of(jpeg)[0], kOrange[0], 3);
    EXPECT_NE(load_avatar(jpeg).avatar.warnings.at(0).find("no transparency"), std::string::npos);
}

TEST_F(Pictures, ThatAreEmptyOrOversizedAreRefused) {
    EXPECT_TRUE(fails_with([&] { load_avatar(save("a.png", Image::blank(32, 32))); }, {"a.png", "transparent"}));
    EXPECT_TRUE(fails_with([&] { load_avatar(folder.write("b.png", "").string()); }, {"b.png", "empty"}));
    EXPECT_TRUE(fails_with([&] { load_avatar(save("c.png", Image::blank(16385, 1))); }, {"c.png", "16384"}));
}

TEST_F(Pictures, FindTheirFacesByFileName) {
    save("cat-talking.png", face(true));
    save("cat_blink.png", face(false, true));
    save("cat_sketch.png", face());
    save("caterpillar_talk.png", face());
    save("cat_sad.png", Image::blank(8, 8));
    const LoadedAvatar loaded = load_avatar(save("cat_idle.png", face()));
    EXPECT_EQ(face_names(loaded.avatar), (Names{"", "talk", "blink", "talk_blink"}));
    const Image both = loaded.avatar.drawing->faces[3].frames[0].picture.image();
    EXPECT_GT(count_colour(both, kPink), 1000) << "the talking mouth";
    EXPECT_EQ(count_colour(both, kWhite), 0) << "with the shut eyes";
    ASSERT_EQ(loaded.avatar.warnings.size(), 1U);
    EXPECT_NE(loaded.avatar.warnings[0].find("cat_sad.png: the picture is empty"), std::string::npos);
    EXPECT_TRUE(loaded.materials.at(0).sprite);
}

TEST_F(Pictures, AreCentredOnTheHeadAboveTheNeckAndNotOnTheTail) {
    Image figure = Image::blank(200, 200);
    paint_oval(figure, {60, 50}, {45, 45}, kOrange);
    paint_oval(figure, {60, 150}, {50, 60}, kOrange);
    paint_oval(figure, {150, 180}, {45, 10}, kOrange);
    const Drawing drawing = *load_avatar(save("a.png", figure)).avatar.drawing;
    const auto uv_of = [&](glm::vec2 pixel) { return drawing.file.min + pixel / 200.0F * drawing.file.size(); };
    EXPECT_NEAR(drawing.place(uv_of({60, 50})).x, 0, 0.005);
    EXPECT_NEAR(drawing.head.max.y, uv_of({60, 93}).y, 0.02);
    EXPECT_TRUE(drawing.cut_off_below);
}

TEST(FaceNames, AreReadInAnyOrderAndSpelling) {
    EXPECT_EQ(face_state_of("BlinkTalk"), (FaceState{"", "talk", "blink"}));
    EXPECT_EQ(face_state_of("mouth open, eyes closed"), (FaceState{"", "talk", "blink"}));
    EXPECT_EQ(face_state_of("very_smug_oh_blink_L"), (FaceState{"very_smug", "oh", "blink_left"}));
}

TEST_F(Pictures, AreSavedWithAllTheirFacesEvenOnceTheFilesAreGone) {
    save("old/cat_talk.png", face(true));
    save("old/cat_happy.png", face(false, true));
    const Document document = load_document(save("old/cat.png", face()));
    std::filesystem::remove_all(folder / "old");
    save_avatar(save_avatar(document, folder / "new"), folder / "new");

    const Document again = load_document((folder / "new").string());
    EXPECT_EQ(document_warnings(again), Names());
    EXPECT_EQ(face_names(*again.avatar), face_names(*document.avatar));
    for (std::size_t at = 0; at < 3; ++at) {
        EXPECT_TRUE(again.avatar->drawing->faces.at(at).frames[0].picture.image() ==
                    document.avatar->drawing->faces.at(at).frames[0].picture.image());
    }
    EXPECT_EQ(again.avatar->rig.expressions.at(0).name, "happy");
    EXPECT_TRUE(same_coat(again.materials[0], document.materials[0]));
}

TEST(SpritePresets, ComeFromShellsOnAPictureAndWarnOnAModel) {
    const Material neon = load_material("neon");
    const SpriteParams sprite = resolved_sprite(neon);
    EXPECT_TRUE(sprite.enabled);
    EXPECT_EQ(sprite.tip_color, neon.shell->tip_color);
    EXPECT_GT(sprite.length, resolved_sprite(load_material("velvet")).length);
    EXPECT_FALSE(sprite_mismatch(neon, true));
    EXPECT_FALSE(resolved_sprite({}).enabled);
    EXPECT_FALSE(sprite_mismatch(load_material(kSpritePreset), true));
    Material mixed = load_material(kSpritePreset);
    EXPECT_TRUE(sprite_mismatch(mixed, false));
    apply_setting(mixed, "shell.length=0.1");
    EXPECT_TRUE(sprite_mismatch(mixed, true));
}

}  // namespace
}  // namespace floof::test
