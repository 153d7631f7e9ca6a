#pragma once

#include <cstdlib>

#include "core/paths.h"
#include "os/environment.h"
#include "os/utf8.h"

namespace floof::test {

/// Call before moving XDG_CACHE_HOME, which would make Mesa compile every shader again.
inline void keep_shader_cache() {
    os::set_environment("MESA_SHADER_CACHE_DIR", os::to_utf8(user_cache_dir().parent_path()), os::IfSet::kKeep);
}

}  // namespace floof::test
