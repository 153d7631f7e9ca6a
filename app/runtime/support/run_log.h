#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace floof {

/// For the commands that run for long: keeps a log, and has a crash leave a note beside it. Call it
/// once, from the main thread.
void start_run_log(std::string_view command);

/// What to tell the user, if Floof has crashed since they were last told.
std::optional<std::string> take_crash_message();

/// The note of the latest crash, whether or not the user was told; empty if there is none.
std::string last_crash_note();

}  // namespace floof
