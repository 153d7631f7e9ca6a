#pragma once

namespace floof::os {

/// Call it first in main(). A write past the limit on a file's size then fails, here and in child processes, instead of
/// ending the program. So does a write to a standard stream that was closed, instead of going to the next file opened.
/// On Windows it also gives the program long paths, binary files, a UTF-8 console and a fine timer.
void prepare_process();

}  // namespace floof::os
