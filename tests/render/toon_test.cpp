#include "probe.h"

namespace floof::test {

FLOOF_SUITE_FOR_BOTH_METHODS(Toon);

TEST_P(Toon, ShowsItsShadeColourTimesItsShadeTextureAwayFromTheLight) {
    const auto shares = [&](float shift) {
        GlbBuilder model(sphere());
        model.texture({1, 1, {255, 0, 255, 255}})
            .set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[1, 1, 0, 1]");
        model.set("/materials/0/extensions/VRMC_materials_mtoon",
                  R"({"shadeColorFactor": [0, 1, 1], "shadeMultiplyTexture": {"index": 0}, "shadingToonyFactor": 1})");
        model.set("/materials/0/extensions/VRMC_materials_mtoon/shadingShiftFactor", fmt::format("{}", shift));
        const Image picture = Probe(model, GetParam(), 64).draw();
        glm::vec3 counts(0);  // Pure red, pure blue, and all.
        for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
            const std::uint8_t* pixel = &picture.rgba[at];
            if (pixel[3] == 255) {
                counts += glm::vec3(pixel[0] > 230 && pixel[1] + pixel[2] < 20,
                                    pixel[2] > 230 && pixel[0] + pixel[1] < 20, 1);
            }
        }
        return glm::vec2(counts) / counts.z;
    };
    const glm::vec2 usual = shares(0);
    EXPECT_GT(usual.x, 0.6F);
    EXPECT_GT(usual.y, 0.04F);
    EXPECT_GT(shares(-0.5F).y, usual.y + 0.1F);
}

}  // namespace floof::test
