#include "output/record/sound_tape.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace floof {
namespace {

TEST(SoundTape, LostSoundBecomesSilenceAndMovesNothing) {
    SoundTape tape;
    tape.add(std::vector<float>(1000, 1), 1500);
    tape.add(std::vector<float>(1000, 2), 2900);  // Read a little late.
    tape.add(std::vector<float>(1000, 3), 50000);
    const std::vector<float> sound = tape.take(-100, 50200);
    for (const auto& [place, value] : {std::pair{499, 0}, {500, 1}, {1500, 2}, {2500, 0}, {49000, 3}, {50000, 0}}) {
        EXPECT_EQ(sound.at(place + 100), value) << place;
    }
}

TEST(SoundTape, FollowsADeviceWhoseClockDriftsWithNoGap) {
    for (const double speed : {0.9997, 1.0003}) {
        SoundTape tape;
        std::int64_t heard = 0;
        std::int64_t silent = 0;
        constexpr std::int64_t kTenMinutes = std::int64_t{600} * 48000;
        for (std::int64_t now = 960; now <= kTenMinutes; now += 960) {
            const std::int64_t count = std::llround(static_cast<double>(now) * speed) - heard;
            const std::int64_t from = tape.end();
            tape.add(std::vector<float>(count, 1), now);
            heard += count;
            silent += std::ranges::count(tape.take(from, tape.end() - from), 0.0F);
        }
        EXPECT_LT(std::abs(tape.end() - kTenMinutes), 1000);
        EXPECT_EQ(silent, 0);
    }
}

}  // namespace
}  // namespace floof
