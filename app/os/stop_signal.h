#pragma once

namespace floof::os {

/// From now on Ctrl-C, a closed terminal, a logout or a request to terminate only sets stop_requested().
/// A third Ctrl-C ends the program.
void catch_stop_signals();

bool stop_requested();

}  // namespace floof::os
