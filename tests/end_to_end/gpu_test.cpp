// What Floof does only on a graphics card. Mesa's force_gl_renderer gives llvmpipe another name, which makes it take
// those paths.

#include "core/picture_match.h"
#include "studio_fixture.h"

namespace floof::test {
namespace {

constexpr const char* kAsACard = "force_gl_renderer=Test Card";

TEST_F(Studio, OnAGraphicsCardTheViewAndTheInsetShowSharedTextures) {
    start({"ball"}, {kAsACard});
    ASSERT_TRUE(eventually([&] { return ball_size() > 0.02 && red_share(ui.look_at("inset")) > 0.005; }));
    const double before = ball_size();
    const double inset_before = red_share(ui.look_at("inset"));
    lengthen_fur();
    EXPECT_TRUE(
        eventually([&] { return ball_size() > 1.1 * before && red_share(ui.look_at("inset")) > 1.1 * inset_before; }));
    ui.click("tab.Performance");
    ui.click("section.Where the time goes");
    ui.wait_for("pictures stay on the card");
    EXPECT_EQ(ui.studio().err().find("OpenGL"), std::string::npos) << ui.studio().err();
}

TEST(OnAGraphicsCard, PlainUniformsGiveTheSamePicture) {
    const ScratchFolder home;
    const auto draw = [&](const std::string& file, const std::vector<std::string>& environment) {
        Process floof(
            floof_command(home, {"render", "fox", "--size", "160x160", "--frame", "head", "--out", file}, environment));
        EXPECT_EQ(floof.wait(), 0) << floof.err();
        return load_image(home / file);
    };
    // llvmpipe's anisotropic filter ignores the gradients that it is given.
    constexpr const char* kNoAnisotropy =
        "MESA_EXTENSION_OVERRIDE=-GL_EXT_texture_filter_anisotropic -GL_ARB_texture_filter_anisotropic";
    EXPECT_LT(match_pictures(draw("card.png", {kAsACard, kNoAnisotropy}), draw("processor.png", {})).mean_error, 0.1);
}

TEST(OnAGraphicsCard, TheUserChoosesOneOfThoseThatDoctorLists) {
    const ScratchFolder home;
    Process doctor(floof_command(home, {"doctor"}));
    doctor.wait();
    EXPECT_NE(doctor.out().find("GPUs          1: "), std::string::npos) << doctor.out();
    Process chosen(
        floof_command(home, {"render", "fox", "--no-fur", "--size", "16x16", "--gpu", "1", "--out", "a.png"}));
    EXPECT_EQ(chosen.wait(), 0) << chosen.err();
    Process missing(floof_command(home, {"render", "fox", "--gpu", "no such card", "--out", "b.png"}));
    EXPECT_EQ(missing.wait(), 1);
    EXPECT_NE(missing.err().find("give 1 for "), std::string::npos) << missing.err();
}

}  // namespace
}  // namespace floof::test
