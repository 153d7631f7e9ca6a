#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "process.h"
#include "support/glb_builder.h"

namespace floof {
namespace {

TEST(Bench, ReportsEachFigureAsJson) {
    const test::ScratchFolder home;
    test::GlbBuilder(test::sphere(16)).save(home / "ball.glb");
    test::Process bench(test::floof_command(home,
                                            {"bench", "ball.glb", "--json", "--size", "96x64", "--frames", "1",
                                             "--triangles", "100", "--strand-count", "200", "--gpu", "1"},
                                            {"FLOOF_GPU=no such card"}));  // The flag wins, in the child runs too.
    ASSERT_EQ(bench.wait(), 0) << bench.err();

    const Json report = Json::parse(bench.out());
    EXPECT_NE(report.at("renderer"), "");
    EXPECT_EQ(report.at("width"), 96);
    EXPECT_EQ(report.at("height"), 64);
    EXPECT_EQ(report.at("layers"), 32);
    EXPECT_TRUE(report.at("tracking").is_null());

    const Json& whole = report.at("whole_avatars").at(0);
    const char* fast_time = whole.at("timed_by") == "processor time" ? "fast_cpu_ms" : "fast_ms";
    EXPECT_NEAR(whole.at("fast_over_bare").get<double>() * whole.at("bare_ms").get<double>() /
                    whole.at(fast_time).get<double>(),
                1, 0.1);

    ASSERT_EQ(report.at("avatars").size(), 1U);
    const Json& ball = report["avatars"][0];
    EXPECT_EQ(ball.at("avatar"), "ball.glb");
    EXPECT_NEAR(ball.at("triangles"), 500, 20);
    EXPECT_GT(ball.at("mean_error"), 0) << "the two renderers are not the same one";
    EXPECT_LE(ball.at("mean_error"), 3);
    EXPECT_GE(ball.at("outline_overlap"), 0.98);
    EXPECT_EQ(ball.at("steady_gl_objects_made"), 0);
    for (const char* figure : {"/fast_ms", "/reference_ms", "/speedup", "/layers_64_over_16", "/fast_passes_ms/shells",
                               "/reference_passes_ms/shells", "/first_frame/seconds", "/first_frame/megabytes"}) {
        EXPECT_TRUE(ball.at(Json::json_pointer(figure)).is_number()) << figure;
    }
    const Json& strands = report.at("strands");
    EXPECT_EQ(strands.at("counts"), Json::array({200, 1100, 2000}));
    EXPECT_GT(strands.at("simulation").at("frame_ms"), 0);
    EXPECT_TRUE(strands.at("passes_ms").contains("strand physics"));
    EXPECT_EQ(strands.at("steady_gl_objects_made"), 0);
    const Json& triangles = report.at("triangle_scaling").at("triangles");
    EXPECT_NEAR(triangles[1].get<double>() / triangles[0].get<double>(), 10, 2);
}

}  // namespace
}  // namespace floof
