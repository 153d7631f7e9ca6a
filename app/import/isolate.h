#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "import/draft/draft.h"

namespace floof {

/// Call it first in main(). It does not return if this process was started to read a model; otherwise it lets imports
/// start the program again for that.
void serve_model_reader(const std::vector<std::string>& command_line);

/// Runs read_draft() in a child process, so that a crash or a hang in it becomes an Error that names the file.
/// Its own Errors pass through, and if it runs out of memory, this throws OutOfMemory. The draft's rig does not come
/// back. `while_waiting` is called at least 20 times a second, whatever the child does. If it throws, the child is
/// killed.
Draft read_draft_in_isolation(const std::filesystem::path& path, std::string_view content, RenamedPictures renamed,
                              const std::function<void()>& while_waiting);

}  // namespace floof
