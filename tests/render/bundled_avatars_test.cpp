#include "core/face_shapes.h"
#include "probe.h"

namespace floof::test {
namespace {

class BundledAvatar : public GlTest, public testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(, BundledAvatar, testing::Values("fox", "snow_leopard"),
                         [](const auto& test) { return test.param; });

/// Throws if the avatar lacks it.
float& weight_of(Probe& probe, std::string_view shape) {
    const std::vector<Morph>& morphs = probe.avatar.mesh.morphs;
    return probe.pose.morph_weights.at(std::ranges::find(morphs, shape, &Morph::name) - morphs.begin());
}

TEST_P(BundledAvatar, IsSmallAndLoadsWithNoWarning) {
    const LoadedAvatar loaded = load_avatar(GetParam());
    EXPECT_GE(loaded.avatar.mesh.indices.size() / 3, 15'000U);
    EXPECT_LE(loaded.avatar.mesh.indices.size() / 3, 40'000U);
    std::uintmax_t bytes = 0;
    for (const auto& file : std::filesystem::directory_iterator(source_dir() / "avatars" / GetParam())) {
        bytes += file.file_size();
    }
    EXPECT_LT(bytes, 8'000'000U);
    EXPECT_EQ(loaded.avatar.warnings, std::vector<std::string>());
    for (const Material& material : loaded.materials) {
        EXPECT_EQ(material.warnings, std::vector<std::string>());
    }
}

TEST_P(BundledAvatar, EachOfThe52ShapesShows) {
    Probe probe(load_avatar(GetParam()), RenderMethod::kFast, 256);
    const Image neutral = probe.draw();
    for (const std::string_view shape : kShapeNames) {
        weight_of(probe, shape) = 1;
        const double change = worst_change(probe.draw(), neutral);
        EXPECT_GT(change, 25) << shape;
        weight_of(probe, shape) = 0;
    }
}

TEST_P(BundledAvatar, FurStaysOutOfTheEyesAndMouth) {
    for (const char* part : {"Eyes", "Mouth", "Teeth", "Tongue"}) {
        LoadedAvatar loaded = load_avatar(GetParam());
        const auto surface = std::ranges::find(loaded.avatar.surfaces, part, &Surface::name);
        ASSERT_NE(surface, loaded.avatar.surfaces.end()) << part;
        EXPECT_FALSE(loaded.materials[surface - loaded.avatar.surfaces.begin()].shell) << part;
        surface->appearance = {.base_colour = {0, 1, 0, 1}, .unlit = true};

        Probe probe(loaded, RenderMethod::kFast, 384);
        weight_of(probe, "jawOpen") = 1;
        const auto clear_view = [&] {
            return share_of(probe.draw(), {}, [](auto pixel) { return pixel[1] > pixel[0] + 150; });
        };
        const double with_fur = clear_view();
        probe.settings.quality.fur = false;
        EXPECT_GT(with_fur, 0.9 * clear_view()) << part;
    }
}

}  // namespace
}  // namespace floof::test
