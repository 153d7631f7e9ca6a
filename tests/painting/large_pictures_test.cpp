#include "core/working_copy.h"
#include "export/bare_export.h"
#include "import/import_model.h"
#include "painted_ball.h"
#include "support/large_picture.h"

namespace floof::test {
namespace {

using LargePictures = PaintedBall;

TEST_F(LargePictures, PaintLiesOnTheWholePicture) {
    const Image whole = striped_large_picture();
    GlbBuilder model(sphere(16));
    open(model.texture(whole));
    ASSERT_LT(document.avatar->images.at(0).width, whole.width);
    const Image painted = painted_document(dabbed(document, *canvas, kLeft)).avatar->images.at(0);
    ASSERT_EQ(glm::ivec2(painted.width, painted.height), glm::ivec2(whole.width, whole.height));
    EXPECT_FALSE(painted == whole);
    EXPECT_TRUE(std::equal(whole.pixel(0, 0), whole.pixel(0, 1), painted.pixel(0, 0)));
}

TEST_F(LargePictures, AClickPicksTheColourOfALineOneTexelWide) {
    Geometry ball = sphere(16);
    const Image whole = striped_large_picture();
    std::ranges::fill(ball.uvs, glm::vec2(1.5F / static_cast<float>(whole.width), 0.5F));
    GlbBuilder model(ball);
    open(model.texture(whole));
    EXPECT_GE(document.avatar->images.at(0).height, 1024) << "Furify reads the working copy";
    const SkinPoint point = dab_on(*canvas, kLeft, 0).point;
    Paint paint;
    EXPECT_TRUE(is_colour(canvas->shown_colour(point, paint), glm::vec3(1)));
    const std::size_t picked = canvas->pick_recolour(point, paint);
    EXPECT_TRUE(is_colour(paint.recolours.at(picked).from, glm::vec3(1)));
}

TEST_F(LargePictures, ComeWholeThroughTheModelReaderAndAnExport) {
    const Image whole = striped_large_picture();
    save_png(whole, folder / "coat.png");
    folder.write("rex.mtl", "newmtl A\nmap_Kd coat.png\n");
    ModelFiles files;
    const Avatar avatar = import_model(
        folder.write("rex.obj", "mtllib rex.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl A\nf 1/1 2/1 3/1\n"),
        &files);
    ASSERT_TRUE(avatar.images.at(0).full_size);
    std::vector<std::string> notes;
    const Avatar again = import_model(folder.write("out.glb", bare_export(avatar, files, notes)));
    EXPECT_TRUE(*at_full_size(again.images.at(0)) == whole);
}

}  // namespace
}  // namespace floof::test
