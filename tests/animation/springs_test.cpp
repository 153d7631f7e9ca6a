#include "creature.h"

namespace floof::test {

class SpringChains : public testing::Test {
protected:
    /// The head tilts and turns between 0.1 and 0.4 s.
    static FaceFrame head_turn(double time) {
        const auto share = static_cast<float>(glm::smoothstep(0.1, 0.4, time));
        return face({.yaw = 35 * share, .roll = 20 * share});
    }

    Pose run(int rate, double until) const {
        Animator animator(avatar_);
        Pose pose;
        for (int frame = 0; frame <= std::lround(until * rate); ++frame) {
            const double time = static_cast<double>(frame) / rate;
            pose = animator.update(head_turn(time), time);
        }
        return pose;
    }

    /// From where the bone would be if nothing lagged.
    glm::vec3 lag(const Pose& pose, const FaceFrame& frame, std::string_view bone) const {
        return place_of(avatar_, pose, bone) - place_of(avatar_, Animator(avatar_).update(frame, 0), bone);
    }

    const Avatar avatar_ = imported(creature());
};

TEST_F(SpringChains, LagAHeadTurnAndComeToRest) {
    EXPECT_GT(lag(run(60, 0.3), head_turn(0.3), "LeftEar3").x, 0.005F);  // The head rolls toward -X.
    EXPECT_GT(glm::length(lag(run(60, 0.3), head_turn(0.3), "Tail4")), 0.02F);
    for (const char* tip : {"LeftEar3", "Tail4"}) {
        EXPECT_TRUE(near(lag(run(60, 4), head_turn(4), tip), glm::vec3(0), 1e-4F));
    }
}

TEST_F(SpringChains, SwingAlikeAt30And144FramesASecond) {
    for (const double time : {1 / 3.0, 0.5, 2 / 3.0, 1.0}) {
        for (const char* tip : {"LeftEar3", "Tail4"}) {
            EXPECT_TRUE(near(place_of(avatar_, run(30, time), tip), place_of(avatar_, run(144, time), tip), 0.004F));
        }
    }
}

TEST_F(SpringChains, KeepTheirLengthAndLimitsThroughJumpsAndStalls) {
    Animator animator(avatar_);
    const float length = glm::length(glm::vec2(0.05F, 0.1F));
    double time = 0;
    for (int frame = 0; frame < 200; ++frame) {
        time += frame % 50 == 49 ? 1e5 : frame % 7 == 0 ? 0.4 : frame % 5 == 0 ? 0 : 0.004;
        const float side = frame % 3 == 0 ? 80 : -80;
        const Pose pose = animator.update(face({side, side, side}), time);
        ASSERT_NEAR(glm::distance(place_of(avatar_, pose, "LeftEar2"), place_of(avatar_, pose, "LeftEar3")), length,
                    1e-4);
        ASSERT_LT(glm::degrees(glm::angle(pose.nodes[node_named(avatar_, "LeftEar1")].rotation)), 36);
    }
}

}  // namespace floof::test
