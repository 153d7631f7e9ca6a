#include "os/heap.h"

#include <malloc.h>

namespace floof::os {

void return_large_blocks_when_freed() {}  // Windows' heap always does.

void return_freed_memory() {
    _heapmin();
}

}  // namespace floof::os
