#pragma once

#include <chrono>

namespace floof::os {

enum class Yielding {
    kSomewhat,  ///< It gets about a quarter of a contested core, for work that someone is watching.
    kMostly,    ///< It gets about a tenth.
};

/// From now on the calling thread gives way to the program's other threads, but is never starved. It cannot be undone,
/// and threads and processes that this thread starts may inherit it.
void lower_thread_priority(Yielding yielding = Yielding::kMostly);

/// For less than a millisecond, which MinGW's std::this_thread::sleep_for rounds down to nothing.
void sleep_briefly(std::chrono::microseconds time);

}  // namespace floof::os
