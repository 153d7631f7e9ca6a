#include "os/thread.h"

#include "os/windows/win32.h"

namespace floof::os {

/// Windows has no shares, only levels. It raises a thread that has waited for some seconds, so none is starved.
void lower_thread_priority(Yielding yielding) {
    SetThreadPriority(GetCurrentThread(),
                      yielding == Yielding::kMostly ? THREAD_PRIORITY_LOWEST : THREAD_PRIORITY_BELOW_NORMAL);
}

void sleep_briefly(std::chrono::microseconds time) {
    constexpr DWORD kHighResolution = 2;  // Windows 10 has had it since version 1803.
    const Handle timer = own(CreateWaitableTimerExW(nullptr, nullptr, kHighResolution, TIMER_ALL_ACCESS));
    const LARGE_INTEGER due{.QuadPart = -10 * time.count()};  // From now, in steps of 100 ns.
    if (timer && SetWaitableTimer(native(timer), &due, 0, nullptr, nullptr, FALSE) != FALSE) {
        WaitForSingleObject(native(timer), INFINITE);
    } else {
        Sleep(1);
    }
}

}  // namespace floof::os
