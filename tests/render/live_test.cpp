#include <future>
#include <set>

#include "core/error.h"
#include "material/change_cost.h"
#include "material/sections.h"
#include "probe.h"
#include "support/eventually.h"
#include "support/folders.h"
#include "support/own_shaders.h"

namespace floof::test {
namespace {

/// Its tests run with a shared context for the jobs, and without.
class Live : public GlTest, public testing::WithParamInterface<bool> {
protected:
    /// No job runs until `hold` has been made ready.
    static void go_live(Probe& probe, const std::shared_future<void>& hold = {}) {
        probe.settings.live = true;
        probe.renderer.share_context([context = GetParam() ? context_for_jobs() : nullptr, hold] {
            if (hold.valid()) {
                hold.wait();
            }
            return context ? context() : nullptr;
        });
    }

    /// Draws until no change is pending. Every frame before the last must be `meanwhile`.
    static Image finish(Probe& probe, const Image& meanwhile) {
        Image picture;
        EXPECT_TRUE(eventually([&] {
            picture = probe.draw();
            EXPECT_TRUE(!probe.renderer.changes_pending() || picture == meanwhile);
            return !probe.renderer.changes_pending();
        }));
        return picture;
    }

    static Probe ball() { return {sphere(16), RenderMethod::kFast, 48}; }
};

INSTANTIATE_TEST_SUITE_P(, Live, testing::Bool(),
                         [](const auto& test) { return test.param ? "SharedContext" : "OneContext"; });

TEST_P(Live, EveryKindOfChangeShowsTheOldCoatWholeAndThenTheOfflinePicture) {
    Probe offline = ball();
    Probe probe = ball();
    go_live(probe);
    Image before = probe.draw();
    for (const Material& material :
         {plain(), masked(plain("length=0.1"), speckled_mask(32)), hairy("fins=on"), hairy("fins=on thickness_tip=0.4"),
          bristles("count=500"), bristles("count=500 gloss=0.9"), stranded("count=300", hairy())}) {
        EXPECT_TRUE(probe.draw(material) == before);
        EXPECT_TRUE(probe.renderer.changes_pending());
        const Image after = finish(probe, before);
        EXPECT_TRUE(after == offline.draw(material));
        EXPECT_FALSE(after == before);
        before = after;
    }
    EXPECT_EQ(probe.renderer.take_failure(), std::nullopt);
}

/// A value of the row that is not `value`. A number moves too little to cross a threshold unless it starts on one.
Value nudged(const ParameterInfo& row, const Value& value) {
    switch (row.kind) {
        case ValueKind::kSwitch:
            return !std::get<bool>(value);
        case ValueKind::kWhole:
            return std::get<int>(value) + 1;
        case ValueKind::kNumber:
            return std::get<float>(value) + 0.01F;
        case ValueKind::kChoice:
            return value == Value(row.choices.back()) ? row.choices.front() : row.choices.back();
        default:
            return glm::vec3(0.5F);
    }
}

TEST_P(Live, ARowCostsNothingJustWhenItsChangeNeedsNoJob) {
    // These rebuild only when they have moved far, when they are switched on, or under a painted mask.
    const std::set<std::string_view> sometimes = {"shell.length",       "shell.density", "shell.direction_multiplier",
                                                  "strands.curl_turns", "shell.fins",    "strands.enabled",
                                                  "shell.mask_uv_set"};
    const Material worn = stranded("count=200 curl=0.5", hairy("fins=on"));
    Probe probe = ball();
    probe.resize(8);
    probe.draw(worn);
    std::promise<void> release;
    go_live(probe, release.get_future().share());
    for (const std::string& name : material_key_names()) {
        const MaterialKey& key = material_key(name);
        // The last one only has the strands' buffers laid out again, which the frame does itself.
        if (key.row->kind != ValueKind::kFile && !sometimes.contains(name) &&
            name != "strands.control_point_distance") {
            Material changed = worn;
            set_value(changed, key, nudged(*key.row, key.get(worn)));
            probe.draw(changed);
            EXPECT_EQ(probe.renderer.changes_pending(), change_cost(worn, changed, false) != ChangeCost::kNothing)
                << name;
            probe.draw(worn);
        }
    }
    release.set_value();
}

TEST_P(Live, FramesGoOnAndMakeNothingWhileTheJobsAreHeldUp) {
    Probe probe = ball();
    probe.draw(plain());
    const Image before = probe.draw();
    std::promise<void> release;
    go_live(probe, release.get_future().share());
    const std::uint64_t objects = gl::objects_created();
    for (const Material& material : {hairy("fins=on"), bristles(), masked(plain(), speckled_mask(32))}) {
        EXPECT_TRUE(probe.draw(material) == before);
        EXPECT_TRUE(probe.renderer.changes_pending());
    }
    EXPECT_EQ(gl::objects_created(), objects);
    EXPECT_FALSE(probe.draw(plain("tint=#ff0000")) == before) << "a change that needs no job does not wait for one";
    EXPECT_FALSE(probe.renderer.changes_pending());
    release.set_value();
}

TEST_P(Live, SurfacesThatAreSetTogetherChangeInOneFrame) {
    GlbBuilder model(placed(sphere(16), 0.6F, {-0.5F, 0, 0}));
    model.mesh(placed(sphere(16), 0.6F, {0.5F, 0, 0}), "other");
    Probe probe(model, RenderMethod::kFast, 48);
    probe.renderer.set_material(1, plain());
    const Image before = probe.draw(plain());
    go_live(probe);
    probe.renderer.set_material(0, plain("tint=#ff0000"));
    probe.renderer.set_material(1, hairy());
    const Image after = finish(probe, before);
    probe.settings.live = false;
    EXPECT_TRUE(after == probe.draw());
    EXPECT_FALSE(after == before);
}

TEST_P(Live, ASliderThatNeverRestsStillShowsProgress) {
    Probe probe = ball();
    const Image before = probe.draw(bristles("count=300"));
    go_live(probe);
    int count = 600;
    EXPECT_TRUE(eventually([&] { return probe.draw(bristles(fmt::format("count={}", ++count))) != before; }));
    EXPECT_TRUE(probe.renderer.changes_pending());
}

TEST_P(Live, RecentAndPreparedCoatsGoOnAtOnce) {
    const Material prepared = stranded("count=300", plain("length=0.1"));
    const Image expected = ball().draw(prepared);
    Probe probe = ball();
    const Image recent = probe.draw(hairy());
    const Image worn = probe.draw(plain());
    go_live(probe);
    probe.renderer.prepare(0, prepared);
    EXPECT_TRUE(probe.renderer.preparing());
    EXPECT_TRUE(eventually([&] {
        EXPECT_TRUE(probe.draw() == worn);
        EXPECT_FALSE(probe.renderer.changes_pending());
        return !probe.renderer.preparing();
    }));
    EXPECT_TRUE(probe.draw(prepared) == expected);
    EXPECT_TRUE(probe.draw(hairy()) == recent);
}

TEST_P(Live, AFailedJobKeepsTheOldCoatAndSaysWhy) {
    const OwnShaders shaders;
    shaders.damage_strands();
    Probe probe = ball();
    const Image before = probe.draw(plain());
    go_live(probe);
    probe.renderer.set_material(0, bristles());
    EXPECT_TRUE(finish(probe, before) == before);
    EXPECT_NE(probe.renderer.take_failure().value_or("").find("strand.frag"), std::string::npos);
    EXPECT_EQ(probe.renderer.take_failure(), std::nullopt);
    probe.settings.live = false;
    EXPECT_THROW(probe.draw(bristles()), Error);
    shaders.mend_strands();
    EXPECT_TRUE(probe.draw() == ball().draw(bristles())) << "it is tried again";
}

TEST_P(Live, ACoatThatIsNoLongerWantedFailsInSilence) {
    const OwnShaders shaders;
    shaders.damage_strands();
    Probe probe = ball();
    probe.draw(plain());
    std::promise<void> hold;
    go_live(probe, hold.get_future().share());
    probe.draw(bristles());
    probe.draw(hairy());
    EXPECT_TRUE(probe.renderer.changes_pending());
    hold.set_value();
    EXPECT_TRUE(eventually([&] { return probe.draw(), !probe.renderer.changes_pending(); }));
    EXPECT_EQ(probe.renderer.take_failure(), std::nullopt);
    EXPECT_TRUE(probe.renderer.wears(0, hairy(), nullptr));
    EXPECT_FALSE(probe.renderer.wears(0, plain(), nullptr));
}

TEST_P(Live, AStrokeLeavesMovingStrandsElsewhereWhereTheyWere) {
    const Material coat = bristles("motion=physics stiffness=1 damping=0.1");
    const auto swung = [&](Probe& probe) {
        probe.renderer.set_material(0, coat);
        probe.draw_at(0);
        for (int frame = 1; frame <= 4; ++frame) {
            probe.pose.nodes[0].translation.y = frame <= 2 ? 0.06F * static_cast<float>(frame) : 0;
            probe.draw_at(frame / 30.0);
        }
        return probe.draw();
    };
    Probe probe(sphere(), RenderMethod::kFast);
    const Image before = swung(probe);
    go_live(probe);

    std::vector<GroomPoint> points;
    points.reserve(probe.avatar.mesh.vertices.size());
    for (const Vertex& vertex : probe.avatar.mesh.vertices) {
        points.push_back({.strand_density = vertex.position.x > 0.3F ? 0.0F : 1.0F});
    }
    probe.renderer.set_groom(0, std::make_shared<const SurfaceGroom>(SurfaceGroom{.points = points}));
    EXPECT_TRUE(eventually([&] { return probe.draw(), !probe.renderer.changes_pending(); }));
    const Image after = probe.draw();
    const Image at_rest = probe.draw_at(std::nullopt);

    constexpr Patch kBrushed{.radius = 0.1F, .centre = {0.65F, 0}};
    constexpr Patch kElsewhere{.radius = 0.2F, .centre = {-0.65F, 0}};
    EXPECT_LT(coverage(after, kBrushed), 0.2 * coverage(before, kBrushed));
    const auto moved = [&](const Image& picture) {
        return share_of(picture, kElsewhere, [&](const std::uint8_t* pixel) {
            return std::abs(pixel[3] - before.rgba[pixel - picture.rgba.data() + 3]) > 16;
        });
    };
    EXPECT_GT(moved(at_rest), 0.05);
    EXPECT_EQ(moved(after), 0);
}

TEST_P(Live, AStrokeOnADrawingIsBakedByAJob) {
    Probe probe(load_avatar("red_panda").avatar, RenderMethod::kFast, 48);
    Material fur;
    apply_setting(fur, "sprite.resolution=64");
    const Image before = probe.draw(fur);
    go_live(probe);
    const std::vector shaved(probe.avatar.mesh.vertices.size(), GroomPoint{.length = 0});
    probe.renderer.set_groom(0, std::make_shared<const SurfaceGroom>(SurfaceGroom{.points = shaved}));
    EXPECT_TRUE(probe.draw() == before);
    EXPECT_LT(coverage(finish(probe, before)), coverage(before));
}

using Costs = GlTest;

TEST_F(Costs, ANumberThatTheTableCallsFreeNeedsNoJob) {
    Probe probe(sphere(8), RenderMethod::kFast, 8);
    const Material coat = stranded("count=200 curl=0.3", hairy("fins=on"));
    probe.draw(coat);
    probe.settings.live = true;
    int tried = 0;
    for (const std::string& name : material_key_names()) {
        const MaterialKey& key = material_key(name);
        if (key.row->kind == ValueKind::kNumber && key.row->cost == ChangeCost::kNothing) {
            Material changed = coat;
            const float value = std::get<float>(key.get(coat));
            key.store(changed, value + (value < key.row->max ? 0.001F : -0.001F));
            probe.draw(changed);
            EXPECT_FALSE(probe.renderer.changes_pending()) << name;
            ++tried;
        }
    }
    EXPECT_GT(tried, 40);
}

}  // namespace
}  // namespace floof::test
