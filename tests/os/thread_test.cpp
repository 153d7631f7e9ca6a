#include "os/thread.h"

#include <gtest/gtest.h>

namespace floof::test {
namespace {

TEST(Thread, ABriefSleepIsNotRoundedDownToNothing) {
    const auto start = std::chrono::steady_clock::now();
    for (int count = 0; count < 100; ++count) {
        os::sleep_briefly(std::chrono::microseconds(500));
    }
    EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(50));
}

}  // namespace
}  // namespace floof::test
