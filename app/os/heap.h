#pragma once

namespace floof::os {

/// From now on, each large block goes back to the system when it is freed, instead of being kept for reuse. That
/// lowers the peak of work that is done once, but would slow a loop that needs such blocks for every frame.
void return_large_blocks_when_freed();

/// Gives the system what has been freed so far. It takes some milliseconds, so it suits the end of a slow job.
void return_freed_memory();

}  // namespace floof::os
