#include <thread>

#include "core/files.h"
#include "document/save_avatar.h"
#include "fur/painting/linked_picture.h"
#include "fur/painting/paint_file.h"
#include "os/environment.h"
#include "os/utf8.h"
#include "painted_ball.h"
#include "studio/paint/linked_textures.h"
#include "support/errors.h"
#include "support/eventually.h"

namespace floof::test {
namespace {

constexpr glm::vec3 kOutsideColour(0, 1, 0);
constexpr glm::vec3 kTop(0.1F, 0.48F, 0.1F);

class LinkedTexture : public PaintedBall {
protected:
    /// Paints the top of the ball, as another program would.
    std::string with_top_painted() const {
        Image picture = load_image(file);
        for (int texel = 0; texel < picture.width * picture.height / 4; ++texel) {
            store_texel(picture, texel, {kOutsideColour, 1});
        }
        return encode_png(picture);
    }

    bool comes_to_say(OpenDocument& opened, std::string_view words) {
        return eventually([&] {
            links.update(opened, notices);
            return !notices.current().empty() && notices.current().back().text.starts_with(words);
        });
    }

    const bool is_windows = std::filesystem::path("C:/").is_absolute();
    std::filesystem::path file = folder / "coat.png";
    LinkedTextures links;
    Notices notices;
};

TEST_F(LinkedTexture, IsWrittenWithItsUvsAndNeverOverTheUsersPainting) {
    open(mirrored_ball());
    EXPECT_EQ(export_texture(document, *canvas, 0, file, false).note, "");
    const Image colours = load_image(file);
    const Image uvs = load_image(folder / "coat_uv.png");
    ASSERT_EQ(uvs.rgba.size(), colours.rgba.size());
    EXPECT_TRUE(is_colour(sample_image(colours, {0.3F, 0.3F}), kCoatColour));
    EXPECT_GT(sample_image(uvs, {0.3F, 0.5F}).a, 0.3F);  // On the equator's edges.
    EXPECT_EQ(sample_image(uvs, {0.28F, 0.53F}).a, 0);

    EXPECT_NO_THROW(export_texture(document, *canvas, 0, file, false));
    folder.write("coat.png", with_top_painted());
    EXPECT_TRUE(fails_with([&] { export_texture(document, *canvas, 0, file, false); }, {"coat.png", "--force"}));
    EXPECT_TRUE(fails_with([&] { export_texture(document, *canvas, 0, folder / "coat.jpg", false); }, {".png"}));
}

TEST_F(LinkedTexture, IsReloadedAsAStepThatKeepsLaterStrokesAndAppliesNothingTwice) {
    open();
    const ColourBrush half{.colour = kPaintColour, .strength = 0.5F, .symmetric = false};
    OpenDocument opened((folder / "ball.glb").string(), dabbed(document, *canvas, kLeft, half));
    links.export_to(opened.current(), canvas, 0, file);
    ASSERT_TRUE(comes_to_say(opened, "Exported"));
    opened.edit([&](Document& changed) { changed = dabbed(changed, *canvas, kRight); });

    const std::string bytes = with_top_painted();
    const auto before = opened.current().paint;
    folder.write("coat.png", bytes.substr(0, bytes.size() / 2));
    ASSERT_TRUE(comes_to_say(opened, "Keeping the last good version"));
    EXPECT_EQ(opened.current().paint, before);

    folder.write("coat.png", bytes);
    ASSERT_TRUE(comes_to_say(opened, "Reloaded coat.png"));
    const DrawnColours colours(opened.current());
    EXPECT_TRUE(is_colour(colours.at(kTop), kOutsideColour));
    EXPECT_TRUE(is_colour(colours.at(kLeft), (kPaintColour + kCoatColour) / 2.0F));
    EXPECT_TRUE(is_colour(colours.at(kRight), kPaintColour));
    EXPECT_EQ(opened.history().undo_label(), "Reload texture");
    opened.undo();
    EXPECT_EQ(opened.current().paint, before);
}

TEST_F(LinkedTexture, IsFollowedAfterARestartAndIntoANewLayout) {
    open(mirrored_ball());
    set_paint(document, {.sheets = {export_texture(document, *canvas, 0, file, false).sheet}});
    save_avatar(dabbed(document, *canvas, kLeft), folder / "saved");
    folder.write("coat.png", with_top_painted());

    OpenDocument opened((folder / "saved").string(), load_document((folder / "saved").string()));
    ASSERT_TRUE(comes_to_say(opened, "Reloaded coat.png"));
    const DrawnColours colours(opened.current());
    EXPECT_TRUE(is_colour(colours.at(kTop), kOutsideColour));
    EXPECT_TRUE(is_colour(colours.at(kTop * glm::vec3(-1, 1, 1)), kOutsideColour));
    EXPECT_TRUE(is_colour(colours.at(kLeft), kPaintColour));
    EXPECT_TRUE(is_colour(colours.at(kRight), kCoatColour));
}

TEST_F(LinkedTexture, SavedUnderAnotherNameKeepsTheStrokesSinceItsExport) {
    open(mirrored_ball());
    set_paint(document, {.sheets = {export_texture(document, *canvas, 0, file, false).sheet}});
    document = dabbed(document, *canvas, kLeft);
    folder.write("second.png", with_top_painted());
    set_paint(document, {.sheets = {sheet_following(document, *canvas, 0, folder / "second.png")}});
    const DrawnColours colours(document);
    EXPECT_TRUE(is_colour(colours.at(kTop), kOutsideColour));
    EXPECT_TRUE(is_colour(colours.at(kLeft), kPaintColour));
    EXPECT_TRUE(is_colour(colours.at(kRight), kCoatColour));
}

TEST_F(LinkedTexture, OnAnotherComputerKeepsItsNameThroughSaves) {
    open();
    PaintSheet sheet = export_texture(document, *canvas, 0, file, false).sheet;
    for (const char* name :
         {R"(\\nas.invalid\art\coat.png)", is_windows ? "/home/cat/coat.png" : R"(D:\art\coat.png)"}) {
        sheet.link.file = name;
        set_paint(document, {.sheets = {sheet}});
        save_avatar(document, folder / "first");
        save_avatar(load_document((folder / "first").string()), folder / "second");
        EXPECT_EQ(paint_of(load_document((folder / "second").string())).sheets.at(0).link.file.string(), name);
    }
}

TEST_F(LinkedTexture, OnAnotherComputerIsLeftAloneUntilItIsChosenAgain) {
    open();
    PaintSheet sheet = export_texture(document, *canvas, 0, file, false).sheet;
    // Each name leads to a real file. Wine keeps its shares in a folder, and on Linux it is just a file's name.
    const CurrentFolder current(folder.path());
    const std::string name = is_windows ? R"(\\studio.invalid\art\coat.png)" : R"(D:\coat.png)";
    if (is_windows) {
        const std::string wine = os::environment("WINECONFIGDIR");
        if (!wine.starts_with(R"(\??\)")) {
            GTEST_SKIP() << "needs Wine, to stand in for a share";
        }
        std::filesystem::create_directories(os::to_path(wine.substr(4)) / "dosdevices/unc/studio.invalid/art");
    }
    write_file_atomically(name, with_top_painted());
    sheet.link.file = name;
    set_paint(document, {.sheets = {sheet}});
    save_avatar(document, folder / "saved");

    OpenDocument opened((folder / "saved").string(), load_document((folder / "saved").string()));
    ASSERT_TRUE(comes_to_say(opened, "Not following " + name));
    for (int look = 0; look < 3; ++look) {  // The second look at a file is the one that reads it.
        std::this_thread::sleep_for(std::chrono::milliseconds(310));
        links.update(opened, notices);
        ASSERT_FALSE(links.busy());
    }
    EXPECT_TRUE(is_colour(DrawnColours(opened.current()).at(kTop), kCoatColour));

    links.follow(opened.current(), canvas, 0, name);
    ASSERT_TRUE(comes_to_say(opened, "The avatar now follows"));
    EXPECT_TRUE(is_colour(DrawnColours(opened.current()).at(kTop), kOutsideColour));
    write_file_atomically(name, *sheet.link.png);
    ASSERT_TRUE(comes_to_say(opened, "Reloaded"));
    EXPECT_TRUE(is_colour(DrawnColours(opened.current()).at(kTop), kCoatColour));

    // On Windows the chosen name is still one that would be left alone, had the user not chosen it.
    links.start_afresh();
    links.export_to(opened.current(), canvas, 0, name);
    ASSERT_TRUE(comes_to_say(opened, "Exported"));
    const PictureLink link = paint_of(opened.current()).sheets.at(0).link;
    EXPECT_EQ(is_elsewhere(link, opened.folder()), is_windows);
    EXPECT_FALSE(links.leaves_alone(link.file));
}

TEST_F(LinkedTexture, MayBeScaledButNotCropped) {
    open();
    const PaintSheet sheet = export_texture(document, *canvas, 0, file, false).sheet;
    const auto taking = [&](const Image& picture) {
        return with_changes_taken_in(*document.avatar, sheet, encode_png(picture));
    };
    EXPECT_TRUE(taking(plain_picture(kCoatColour)).layer.is_clear());
    EXPECT_TRUE(fails_with([&] { taking(Image::blank(64, 32)); }, {"coat.png", "64x32"}));
}

}  // namespace
}  // namespace floof::test
