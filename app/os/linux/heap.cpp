#include "os/heap.h"

#include <malloc.h>

namespace floof::os {

void return_large_blocks_when_freed() {
    mallopt(M_MMAP_THRESHOLD, 128 << 10);  // glibc's first value, which it otherwise raises as far as 32 MB.
}

void return_freed_memory() {
    malloc_trim(0);
}

}  // namespace floof::os
