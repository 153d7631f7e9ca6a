#pragma once

#include <functional>
#include <string>

#include "import/draft.h"

namespace floof {

/// Runs `read` in a child process, so that a crash or a hang in it becomes an Error that names `file`.
/// Its own Errors pass through. The draft's rig does not come back.
Draft read_in_isolation(const std::string& file, const std::function<Draft()>& read);

}  // namespace floof
