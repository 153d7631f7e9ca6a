#include <gtest/gtest.h>

#include <algorithm>

#include "fur/strands/motion.h"
#include "strand_patch.h"

namespace floof::test {
namespace {

/// A round head of radius 0.5 with long hair.
struct Head {
    explicit Head(float size = 1) : scale(size) {
        styling.height *= scale;
        styling.avatar_height = scale;
        colliders = fit_colliders(std::array{patch.skin()}, std::array{glm::mat4(1)});
    }

    void show(std::optional<double> time, float yaw = 0, const glm::vec3& place = glm::vec3(0), float lod = 1) {
        centre = place * scale;
        const std::array joints{
            glm::scale(glm::rotate(glm::translate(glm::mat4(1), centre), yaw, {0.2F, 1, 0}), glm::vec3(scale))};
        std::vector<Ball> balls;
        pose_colliders(colliders, joints, balls);
        motion.advance(patch.skin(), growth, params, {joints, balls, styling, time, lod});
    }

    /// How far the furthest node is from its groomed place, as a share of the hair's length.
    float disorder() const {
        float furthest = 0;
        for (std::size_t rope = 0; rope < motion.ropes().size(); ++rope) {
            for (int node = 0; node <= styling.segments; ++node) {
                furthest = std::max(furthest,
                                    glm::distance(motion.ropes()[rope].point(node), motion.goals()[rope].points[node]));
            }
        }
        return furthest / styling.height;
    }

    testing::AssertionResult is_whole() const {
        for (const Rope& rope : motion.ropes()) {
            float length = 0;
            for (int node = 1; node <= styling.segments; ++node) {
                length += glm::distance(rope.point(node - 1), rope.point(node));
                if (const float away = glm::distance(rope.point(node), centre) / scale; !(away > 0.49F)) {
                    return testing::AssertionFailure() << "node " << node << " is " << away << " from the middle";
                }
            }
            if (!(std::abs(length / styling.height - 1) < 0.02F)) {
                return testing::AssertionFailure() << "a rope has " << length / styling.height << " of its length";
            }
        }
        return testing::AssertionResult(motion.ropes().size() > 10) << "too few ropes";
    }

    float scale;
    StrandPatch patch{sphere()};
    StrandGrowth growth = patch.grow(40);
    std::vector<BoundBall> colliders;
    StrandParams params;
    Styling styling{.segments = 8, .height = 0.6F, .gravity = 3};
    StrandMotion motion;
    glm::vec3 centre{0};
};

TEST(StrandColliders, FillAHeadThatIsOpenBelowAndHasPartsInside) {
    Geometry open = sphere();
    std::vector<std::uint32_t> kept;
    for (std::size_t first = 0; first < open.indices.size(); first += 3) {
        if (open.positions[open.indices[first]].y > -0.45F) {
            kept.insert(kept.end(), {open.indices[first], open.indices[first + 1], open.indices[first + 2]});
        }
    }
    open.indices = kept;
    Geometry teeth = sphere(8);
    for (glm::vec3& position : teeth.positions) {
        position *= 0.2F;
    }
    const StrandPatch head(open);
    const StrandPatch inside(teeth);
    const std::vector<BoundBall> balls =
        fit_colliders(std::array{head.skin(), inside.skin()}, std::array{glm::mat4(1)});
    ASSERT_FALSE(balls.empty());
    EXPECT_GT(balls.back().ball.radius, 0.45F);
    for (const BoundBall& each : balls) {
        EXPECT_LT(glm::length(each.ball.centre) + each.ball.radius, 0.51F);
    }
    EXPECT_TRUE(fit_colliders(std::array{StrandPatch(card()).skin()}, std::array{glm::mat4(1)}).empty());
}

TEST(StrandMotion, SurvivesAViolentShakeAtAnyScaleAndComesToRest) {
    for (const float scale : {0.01F, 1.0F, 80.0F}) {
        Head head(scale);
        float wildest = 0;
        int frame = 0;
        for (; frame < 60; ++frame) {
            const auto phase = static_cast<float>(frame);
            head.show(frame / 30.0, 1.4F * std::sin(1.3F * phase),
                      {0.3F * std::sin(phase), 0.2F * std::cos(2 * phase), 0});
            ASSERT_TRUE(head.is_whole()) << scale << ", frame " << frame;
            wildest = std::max(wildest, head.disorder());
        }
        EXPECT_GT(wildest, 0.1F);
        for (; frame < 180; ++frame) {
            head.show(frame / 30.0);
        }
        EXPECT_LT(head.disorder(), 0.002F) << scale;
    }
}

TEST(StrandMotion, SurvivesStallsJumpsAndBadPoses) {
    Head head;
    head.params.stiffness = 0.5F;
    head.params.damping = 0.1F;
    float yaw = 0;
    for (const double time : {0.0, 0.03, 0.9, 0.9, 0.9001, 0.91, 30.0, 30.02, 2.0, 2.03, 2.06}) {
        yaw += 3;
        head.show(time, yaw, {50 * std::sin(yaw), 0, 0});
        ASSERT_TRUE(head.is_whole()) << time;
    }
    head.show(2.1, std::nanf(""));
    head.show(2.13);
    head.show(2.16);
    EXPECT_TRUE(head.is_whole());
}

TEST(StrandMotion, TrailsAMoveAlikeAtAnyFrameRate) {
    const auto trail = [](int rate) {
        Head head;
        for (int frame = 0; frame <= rate / 10; ++frame) {
            head.show(static_cast<double>(frame) / rate, 0, {static_cast<float>(frame) / rate, 0, 0});
        }
        float sum = 0;
        for (std::size_t rope = 0; rope < head.motion.ropes().size(); ++rope) {
            sum += head.motion.ropes()[rope].point(8).x - head.motion.goals()[rope].points[8].x;
        }
        return sum / static_cast<float>(head.motion.ropes().size());
    };
    EXPECT_LT(trail(30), -0.005F);
    EXPECT_NEAR(trail(20) / trail(120), 1, 0.1);
}

TEST(StrandMotion, BlowsInTheWindOnlyWithPhysicsAndATime) {
    const auto sideways = [](const char* motion, bool timed, float lod) {
        Head head;
        head.params.wind = 1;
        head.params.motion = motion;
        for (int frame = 0; frame < 15; ++frame) {
            head.show(timed ? std::optional(frame / 30.0) : std::nullopt, 0, glm::vec3(0), lod);
        }
        EXPECT_TRUE(lod == 1 || 4 * head.motion.ropes().size() < head.growth.ropes.size());
        float sum = 0;
        for (const glm::vec4& swing : head.motion.swings()) {
            sum += swing.x / static_cast<float>(head.motion.swings().size());
        }
        return sum;
    };
    EXPECT_GT(sideways("physics", true, 1), 0.05F);
    EXPECT_GT(sideways("physics", true, 0), 0.05F) << "ropes that are left out follow the others";
    EXPECT_EQ(sideways("physics", false, 1), 0);
    EXPECT_EQ(sideways("animation", true, 1), 0);
}

}  // namespace
}  // namespace floof::test
