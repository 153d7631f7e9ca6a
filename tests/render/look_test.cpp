// Compares pictures with those in expected/. After a deliberate change of look, run these tests with
// FLOOF_UPDATE_PICTURES=1, inspect the new pictures and commit them.

#include <cstdlib>

#include "probe.h"

namespace floof::test {
namespace {

using Looks = GlTest;

// Out of 255, after a 4x4 box reduction, which averages away how drivers differ in filtering and rounding.
constexpr double kMostMeanError = 1.5;
constexpr double kMostWorstError = 48;  // One box on a border of colour can differ by three of its pixels.
constexpr double kLeastOutlineOverlap = 0.99;

constexpr int kLookSide = 256;

std::filesystem::path expected_file(std::string_view name) {
    return source_dir() / "tests/render/expected" / fmt::format("{}.png", name);
}

testing::AssertionResult resembles(const Image& picture, const Image& expected) {
    const PictureMatch match = match_pictures(picture, expected);
    return testing::AssertionResult(match.mean_error <= kMostMeanError && match.worst_error <= kMostWorstError &&
                                    match.outline_overlap >= kLeastOutlineOverlap)
           << "mean error " << match.mean_error << ", worst " << match.worst_error << ", outline overlap "
           << match.outline_overlap;
}

void expect_look(const Image& picture, std::string_view name) {
    if (const char* update = std::getenv("FLOOF_UPDATE_PICTURES");
        update != nullptr && std::string_view(update) == "1") {
        save_png(picture, expected_file(name));
    }
    if (const testing::AssertionResult result = resembles(picture, load_image(expected_file(name))); !result) {
        const std::filesystem::path actual = fmt::format("{}/{}.png", FLOOF_ACTUAL_PICTURES, name);
        save_png(picture, actual);
        ADD_FAILURE() << actual << " is not like " << expected_file(name) << ": " << result.message();
    }
}

TEST_F(Looks, OfTheFoxFromTwoSidesAndAtSunset) {
    Probe probe(load_avatar("fox"), RenderMethod::kFast, kLookSide);
    expect_look(probe.draw(), "fox_front");
    orbit(probe.settings.camera, 40);
    expect_look(probe.draw(), "fox_three_quarters");
    probe.settings.lighting = lighting_rig("sunset");
    expect_look(probe.draw(), "fox_at_sunset");
}

TEST_F(Looks, OfThreePresetsOnABall) {
    Probe probe(sphere(), RenderMethod::kFast, kLookSide * 3 / 4);
    probe.settings.camera = front_camera(0.65F);
    for (const char* preset : {"lion", "sheep", "wet"}) {
        expect_look(probe.draw(load_material(preset)), preset);
    }
}

TEST_F(Looks, AreHeldTightlyEnoughToNoticeALostEffect) {
    const LoadedAvatar fox = load_avatar("fox");
    Probe probe(fox, RenderMethod::kFast, kLookSide);
    const Image whole = probe.draw();
    for (const char* lost : {"fins=off", "receive_shadows=off", "opacity=0"}) {
        EXPECT_FALSE(resembles(probe.draw(with(fox.materials[0], lost)), whole)) << lost;
    }
    Image spotted = whole;
    for (int row = 0; row < 4; ++row) {
        std::fill_n(spotted.pixel(kLookSide / 2, kLookSide / 2 + row), 4 * 4, 0);
    }
    EXPECT_LT(match_pictures(spotted, whole).mean_error, 0.2);
    EXPECT_FALSE(resembles(spotted, whole)) << "A hole of 16 pixels";
}

}  // namespace
}  // namespace floof::test
