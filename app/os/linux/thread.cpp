#include "os/thread.h"

#include <sys/resource.h>
#include <unistd.h>

#include <thread>

namespace floof::os {

void lower_thread_priority(Yielding yielding) {
    // Linux keeps a nice value for each thread. Each step down takes a fifth off its weight.
    const int steps = yielding == Yielding::kMostly ? 10 : 5;
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + steps);
}

void sleep_briefly(std::chrono::microseconds time) {
    std::this_thread::sleep_for(time);
}

}  // namespace floof::os
