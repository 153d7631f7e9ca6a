#pragma once

#include <filesystem>
#include <string>

namespace floof::os {

/// From now on, a crash of this process writes `file`: `heading` as its first line, then the cause, then the calls that
/// led to it. The process then ends as it would have done. Call it once, from the main thread; the folder must exist.
void note_crashes(const std::filesystem::path& file, const std::string& heading);

}  // namespace floof::os
