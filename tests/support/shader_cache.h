#pragma once

#include <cstdlib>

#include "core/paths.h"

namespace floof::test {

/// Call before moving XDG_CACHE_HOME, which would make Mesa compile every shader again.
inline void keep_shader_cache() {
    setenv("MESA_SHADER_CACHE_DIR", user_cache_dir().parent_path().c_str(), 0);
}

}  // namespace floof::test
