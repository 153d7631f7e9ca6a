#include "probe.h"

namespace floof::test {
namespace {

using Framings = GlTest;

bool clears_the_sides(const Image& picture) {
    return std::max({reach(picture, kRight), reach(picture, -kRight), reach(picture, kUp), reach(picture, -kUp)}) <
           0.98F;
}

/// A glowing red head on a long body, away from the origin.
GlbBuilder totem() {
    GlbBuilder model(placed(sphere(16), 0.5F, {3, 2.25F, 0}), "head");
    const int hips = model.node("Hips", -1, {3, 1, 0});
    model.bind(model.node("Head", model.node("Neck", hips, {0, 0.9F, 0}), {0, 0.1F, 0}));
    model.set("/materials/0/emissiveFactor", "[1, 0, 0]");
    model.mesh(joined(placed(sphere(16), 1, {3, 1.5F, 0}), placed(sphere(16), 1, {3, 0.5F, 0})), "body").bind(hips);
    return model;
}

TEST_F(Framings, HeadBustAndFullEachShowMoreAndKeepTheWholeHead) {
    Probe probe(totem(), RenderMethod::kFast);
    double closer_head = 1;
    for (const Framing framing : {Framing::kHead, Framing::kBust, Framing::kFull}) {
        probe.settings.camera = frame_avatar(probe.avatar, probe.pose, framing, 1);
        const Image picture = probe.draw();
        const double head = share_of(picture, {}, [](auto pixel) { return pixel[0] > pixel[1] + 30; });
        EXPECT_LT(head, 0.7 * closer_head);
        EXPECT_GT(head, framing == Framing::kHead ? 0.35 : 0.01);
        EXPECT_NEAR(centroid(picture).x, 0, 0.01);
        EXPECT_LT(reach(picture, kUp), 0.98F);
        EXPECT_EQ(clears_the_sides(picture), framing == Framing::kFull);
        closer_head = head;
    }
}

TEST_F(Framings, AnAvatarWithNoHeadIsShownWholeAtAnySizeAndAspect) {
    for (const float scale : {0.001F, 1.0F, 500.0F}) {
        Probe probe(placed(sphere(), scale, {scale, 0, 0}), RenderMethod::kFast);
        for (const int width : {48, 256}) {
            probe.settings.width = width;
            probe.settings.camera =
                frame_avatar(probe.avatar, probe.pose, Framing::kHead, static_cast<float>(width) / 128);
            const Image picture = probe.draw(plain(fmt::format("length={}", 0.03F * scale)));
            EXPECT_TRUE(clears_the_sides(picture)) << scale << " at " << width;
            EXPECT_GT(std::max(reach(picture, kRight), reach(picture, kUp)), 0.7F) << scale << " at " << width;
        }
    }
}

}  // namespace
}  // namespace floof::test
