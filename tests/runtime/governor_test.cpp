#include "runtime/governor.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

namespace floof {
namespace {

constexpr FrameBudget kBudget{.frames_per_second = 25};  // 40 ms.

using CostOfLevel = std::function<double(int)>;

/// A machine on which the levels cost what the ladder expects.
CostOfLevel typical(double full_cost) {
    return [full_cost](int level) { return full_cost * quality_ladder()[level].cost; };
}

/// Plays for some simulated seconds, and returns how often the level changed.
int play(Governor& governor, double seconds, const CostOfLevel& cost_of) {
    int changes = 0;
    for (double elapsed = 0; elapsed < seconds * 1000;) {
        const int level = governor.level();
        const double cost = cost_of(level);
        governor.observe(cost);
        elapsed += std::max(cost, governor.budget().milliseconds());
        changes += governor.level() != level ? 1 : 0;
    }
    return changes;
}

TEST(Governor, EachLevelIsCheaperAndOnlyTheLastHasNoFur) {
    const std::span<const QualityLevel> ladder = quality_ladder();
    EXPECT_EQ(ladder.front().quality, Quality());
    for (std::size_t level = 1; level < ladder.size(); ++level) {
        EXPECT_LT(ladder[level].cost, ladder[level - 1].cost);
        EXPECT_EQ(ladder[level].quality.fur, level + 1 < ladder.size());
    }
}

TEST(Governor, KeepsFullQualityThroughOneOffStalls) {
    Governor governor(kBudget);
    int frame = 0;
    EXPECT_EQ(play(governor, 120, [&](int) { return frame++ % 50 < 2 ? 3000 : 38; }), 0);
}

TEST(Governor, DropsSeveralLevelsAtOnceWhenFarOverBudget) {
    Governor governor(kBudget);
    EXPECT_EQ(play(governor, 0.5, typical(70)), 1);
    EXPECT_GE(governor.level(), 3);
    EXPECT_EQ(play(governor, 60, typical(70)), 0);
    EXPECT_LE(typical(70)(governor.level()), 40);
}

TEST(Governor, RecoversWhenTheLoadGoes) {
    Governor governor(kBudget);
    play(governor, 10, typical(130));
    EXPECT_GT(governor.level(), Governor::kFloor);
    play(governor, 20, typical(25));
    EXPECT_EQ(governor.level(), 0);
}

TEST(Governor, SettlesAtEveryLoadDespiteNoise) {
    std::mt19937 random(1);
    std::uniform_real_distribution noise(0.9, 1.1);
    for (int full_cost = 20; full_cost < 400; full_cost += 3) {
        Governor governor(kBudget);
        const auto noisy = [&](int level) { return typical(full_cost)(level) * noise(random); };
        play(governor, 30, noisy);
        EXPECT_LE(play(governor, 300, noisy), 2) << full_cost;
    }
}

TEST(Governor, BacksOffFromAStepUpThatKeepsFailing) {
    Governor governor(kBudget);
    const auto cliff = [](int level) { return level < 3 ? 60 : 15; };
    play(governor, 60, cliff);
    EXPECT_LE(play(governor, 600, cliff), 4);
    EXPECT_EQ(governor.level(), 3);
    play(governor, 15, typical(8));
    EXPECT_EQ(governor.level(), 0) << "the back-off must not delay recovery once the load has gone";
}

TEST(Governor, TurnsFurOffLastAndOnlyIfAllowed) {
    Governor forbidden(kBudget);
    Governor allowed({.frames_per_second = 25, .may_turn_fur_off = true});
    play(allowed, 30, typical(125));
    EXPECT_TRUE(allowed.quality().fur) << "the lowest furred level meets this budget";
    play(allowed, 30, typical(240));
    EXPECT_FALSE(allowed.quality().fur);
    play(forbidden, 30, [&](int level) {
        EXPECT_TRUE(quality_ladder()[level].quality.fur);
        return typical(240)(level);
    });
}

TEST(Governor, ReturnsToTheFloorWhenLookingWorseDoesNotPay) {
    Governor governor(kBudget);
    const auto stubborn = [](int level) { return 200 - 10 * level; };
    play(governor, 20, stubborn);
    EXPECT_EQ(governor.level(), Governor::kFloor);
    EXPECT_TRUE(governor.out_of_reach());
    EXPECT_EQ(play(governor, 600, stubborn), 0);

    play(governor, 20, typical(20));
    EXPECT_EQ(governor.level(), 0);
    EXPECT_FALSE(governor.out_of_reach());
}

TEST(Governor, KeepsItsQualityWhileItsFramesWaitBehindAGame) {
    const auto level_after = [](double waited, std::optional<double> on_the_gpu) {
        Governor governor(kBudget);
        for (int frame = 0; frame < 50; ++frame) {
            governor.observe(2 + waited - wait_for_others(waited, on_the_gpu));
        }
        return governor.level();
    };
    EXPECT_EQ(level_after(70, 5), 0);
    EXPECT_GT(level_after(70, 69), 0);
    EXPECT_GT(level_after(70, 90), 0);
    EXPECT_GT(level_after(70, std::nullopt), 0);
    EXPECT_GT(level_after(70, 0), 0) << "A driver with no clock";
}

}  // namespace
}  // namespace floof
