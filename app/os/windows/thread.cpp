#include "os/thread.h"

#include "os/windows/win32.h"

namespace floof::os {

/// Windows has no shares, only levels. It raises a thread that has waited for some seconds, so none is starved.
void lower_thread_priority(Yielding yielding) {
    SetThreadPriority(GetCurrentThread(),
                      yielding == Yielding::kMostly ? THREAD_PRIORITY_LOWEST : THREAD_PRIORITY_BELOW_NORMAL);
}

}  // namespace floof::os
