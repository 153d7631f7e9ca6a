#include "fur/coat_motion.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

namespace floof {
namespace {

/// Two joints, of which the second slides along x.
struct Slider {
    /// How far the coat trails along x.
    float move_to(double x, std::optional<double> time) {
        const std::array joints = {glm::mat4(1), glm::translate(glm::mat4(1), glm::vec3(x, 0, 0))};
        motion.advance(joints, time, frequency, damping);
        EXPECT_TRUE(motion.lag()[0] == glm::mat4(0));
        return motion.lag()[1][3].x;
    }

    template <typename Path>
    float follow(const Path& path, int rate, double seconds) {
        float lag = 0;
        for (int frame = 0; frame <= std::lround(seconds * rate); ++frame) {
            const double time = static_cast<double>(frame) / rate;
            lag = move_to(path(time), time);
        }
        return lag;
    }

    float frequency = 3;
    float damping = 0.4F;
    CoatMotion motion;
};

double step_aside(double time) {
    return time > 0 ? 1 : 0;
}

TEST(CoatMotion, TrailsASteadyMoveAsADampedSpringDoes) {
    const float lag = Slider().follow([](double time) { return time; }, 60, 2);
    EXPECT_NEAR(lag, -2 * 0.4 / (glm::two_pi<double>() * 3), 0.001);
}

TEST(CoatMotion, SwingsAtItsStiffnessUnlessFullyDampedThenRests) {
    for (const float frequency : {1.0F, 5.0F}) {
        const double half_swing = 0.5 / frequency;
        EXPECT_NEAR((Slider{frequency, 0.1F}).follow(step_aside, 480, half_swing), 0.73, 0.03);
        EXPECT_NEAR((Slider{frequency, 1}).follow(step_aside, 480, half_swing), -0.18, 0.03);
    }
    EXPECT_NEAR(Slider().follow(step_aside, 30, 2), 0, 1e-4);
}

TEST(CoatMotion, IsTheSameAtAnyFrameRate) {
    const auto sway = [](double time) { return 1 - std::cos(6 * time); };
    for (const double seconds : {1.0 / 6, 0.5, 1.0}) {
        const float wanted = Slider().follow(sway, 144, seconds);
        EXPECT_GT(std::abs(wanted), 0.01);
        EXPECT_NEAR(Slider().follow(sway, 30, seconds), wanted, 0.005);
        EXPECT_NEAR(Slider().follow(sway, 1200, seconds), wanted, 0.005);
    }
}

TEST(CoatMotion, StaysBoundedThroughStallsAndJumps) {
    Slider slider{10, 0.1F};
    double time = 1e6;
    for (int frame = 0; frame < 300; ++frame) {
        time += std::array{0.0, 1e-5, 0.016, 0.25, 0.99}[frame % 5];
        ASSERT_LT(std::abs(slider.move_to(frame % 2, time)), 2) << frame;
    }
}

TEST(CoatMotion, RestsWithoutATimeAfterALongGapAndOnAStepBack) {
    for (const std::optional<double> next : {std::optional<double>(), {60.0}, {0.0}}) {
        Slider slider;
        EXPECT_LT(slider.follow(step_aside, 60, 0.05), -0.1);
        EXPECT_EQ(slider.move_to(5, next), 0);
        EXPECT_EQ(slider.move_to(5, next.value_or(0) + 0.1), 0);
    }
}

}  // namespace
}  // namespace floof
