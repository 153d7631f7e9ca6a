// The fast renderer draws what the reference does.

#include "probe.h"

namespace floof::test {
namespace {

using FastRenderer = GlTest;

constexpr double kMostErrorInABox = 80;  // Of 255, in any 4x4 box. A hole in the coat, or a lost part, is more.

testing::AssertionResult methods_agree(Probe& probe, double most_in_a_box = kMostErrorInABox) {
    probe.settings.method = RenderMethod::kReference;
    const Image reference = probe.draw();
    probe.settings.method = RenderMethod::kFast;
    const PictureMatch match = match_pictures(probe.draw(), reference);
    return testing::AssertionResult(coverage(reference) > 0.05 && match.mean_error <= 3 &&
                                    match.worst_error <= most_in_a_box && match.outline_overlap >= 0.98)
           << "mean error " << match.mean_error << ", worst " << match.worst_error << ", outline overlap "
           << match.outline_overlap << ", coverage " << coverage(reference);
}

/// A ball with hills and hollows, which has outlines inside its outline.
Geometry lumpy_ball() {
    Geometry geometry = sphere(64);
    for (glm::vec3& position : geometry.positions) {
        position *= 1 + 0.2F * std::sin(11 * position.x) * std::sin(9 * position.y + 1) * std::cos(7 * position.z);
    }
    geometry.normals.clear();
    return geometry;
}

TEST_F(FastRenderer, MatchesOnManyMeshes) {
    for (const auto& [name, geometry] : {std::pair{"ball", sphere()},
                                         {"coarse", sphere(8)},
                                         {"fine", sphere(96)},
                                         {"faceted", faceted(sphere(12))},
                                         {"lumpy", lumpy_ball()},
                                         {"card", card(1)}}) {
        Probe probe(GlbBuilder(geometry).paint({0.6F, 0.3F, 1, 1}), RenderMethod::kFast, 256);
        probe.settings.camera = front_camera(0.75F);
        orbit(probe.settings.camera, 35);
        for (const Material& coat : {load_material("default"), plain("length=0.1")}) {
            probe.renderer.set_material(0, coat);
            EXPECT_TRUE(methods_agree(probe)) << name << ", pattern " << coat.shell->pattern;
        }
    }
}

TEST_F(FastRenderer, MatchesAtAnyLayerCount) {
    Probe probe(sphere(), RenderMethod::kFast, 192);
    probe.settings.camera = front_camera(0.75F);
    for (const Material& coat : {with(load_material("default"), "length=0.1"), plain("length=0.1"),
                                 masked(plain("length=0.1"), speckled_mask(256))}) {
        for (const int layers : {1, 5, 24, 128}) {
            probe.renderer.set_material(0, with(coat, fmt::format("layers={}", layers)));
            EXPECT_TRUE(methods_agree(probe))
                << layers << " layers, pattern " << coat.shell->pattern << (coat.mask ? ", masked" : "");
        }
    }
}

TEST_F(FastRenderer, MatchesOnTheBundledAvatars) {
    for (const std::string& name : bundled_avatars()) {
        const LoadedAvatar loaded = load_avatar(name);
        if (loaded.avatar.drawing) {
            continue;  // It has no shells, and no side to be seen from.
        }
        Probe probe(loaded, RenderMethod::kFast, 256);
        for (const int degrees : {0, 45, 90}) {
            // Where long fur lies over black and white rings, as on a tail, a run takes only two of their colours.
            EXPECT_TRUE(methods_agree(probe, 2 * kMostErrorInABox)) << name << " from " << degrees << " degrees";
            orbit(probe.settings.camera, 45);
        }
    }
}

TEST_F(FastRenderer, MatchesWithEveryPresetAndNoTwoLookAlike) {
    Probe probe(GlbBuilder(sphere()).set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[0.7, 0.3, 0.1, 1]"),
                RenderMethod::kFast, 192);
    probe.settings.camera = front_camera(0.65F);
    std::vector<std::pair<std::string, Image>> seen;
    for (const std::string& name : bundled_presets()) {
        if (name == "sprite") {
            continue;  // For pictures.
        }
        probe.renderer.set_material(0, load_material(name));
        EXPECT_TRUE(methods_agree(probe)) << name;
        const Image picture = probe.draw();
        for (const auto& [other, others_picture] : seen) {
            EXPECT_GT(mean_change(picture, others_picture), 6) << name << " looks like " << other;
        }
        seen.emplace_back(name, picture);
    }
}

TEST_F(FastRenderer, MatchesWhereTwoCoatsOverlap) {
    GlbBuilder model(placed(sphere(), 0.8F, {-0.2F, 0, 0.2F}));
    Probe probe(model.mesh(placed(sphere(), 0.8F, {0.3F, 0, -0.2F}), "other"), RenderMethod::kFast, 256);
    probe.renderer.set_material(0, hairy("density=100 length=0.1 tint=#ff4020 layers=24"));
    probe.renderer.set_material(1, hairy("density=100 length=0.15 tint=#2040ff layers=7"));
    EXPECT_TRUE(methods_agree(probe));
}

TEST_F(FastRenderer, NothingPopsAsTheCameraZooms) {
    // Off centre, or the outline would cross many pixels in the same step.
    Probe probe(placed(sphere(), 1, {0.071F, 0.113F, 0}), RenderMethod::kFast);
    probe.settings.camera = front_camera(0.4F);
    Image before = probe.draw(with(load_material("default"), "length=0.1"));
    std::vector<double> changes;
    for (int step = 1; step <= 140; ++step) {  // Two octaves, so that each vertex passes through two merge levels.
        probe.settings.camera = front_camera(0.4F * std::exp2(static_cast<float>(step) / 70));
        Image picture = probe.draw();
        changes.push_back(mean_change(picture, before));
        before = std::move(picture);
    }
    for (std::size_t step = 1; step + 1 < changes.size(); ++step) {
        EXPECT_LT(changes[step], 1.4 * (changes[step - 1] + changes[step + 1]) / 2) << "at step " << step;
    }
}

TEST_F(FastRenderer, FinsGiveWaySmoothlyAsTheAvatarShrinks) {
    Probe probe(placed(sphere(), 1, {0.071F, 0.113F, 0}), RenderMethod::kFast, 192);
    probe.renderer.set_material(0, with(load_material("default"), "length=0.1 gravity=0"));
    std::optional<double> area_before;
    for (int step = 0; step <= 60; ++step) {  // Hairs go from 9 pixels long to 2.
        const float half_view = 0.75F * std::exp2(static_cast<float>(step) / 30);
        probe.settings.camera = front_camera(half_view);
        const double area = coverage(probe.draw()) * half_view * half_view;
        EXPECT_NEAR(area / area_before.value_or(area), 1, 0.015) << "at step " << step;
        area_before = area;
    }
}

}  // namespace
}  // namespace floof::test
