#include "os/thread.h"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <future>

namespace floof::test {
namespace {

int own_nice_value() {
    return getpriority(PRIO_PROCESS, gettid());
}

TEST(Thread, OnlyTheCallerGivesWayAndOnlyOnce) {
    const int before = own_nice_value();
    std::future<int> lowered = std::async(std::launch::async, [] {
        os::lower_thread_priority();
        os::lower_thread_priority();
        return own_nice_value();
    });
    EXPECT_EQ(lowered.get(), std::min(before + 10, 19));
    EXPECT_EQ(own_nice_value(), before);
}

}  // namespace
}  // namespace floof::test
