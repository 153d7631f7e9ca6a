#include "os/failed_writes.h"

#include "os/windows/win32.h"

namespace floof::os {

void let_writes_fail() {
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);  // Or a drive that has gone opens a dialog, and waits.
}

}  // namespace floof::os
