#pragma once

#include "avatar/avatar.h"

namespace floof {

/// Finds humanoid bones by their names, unless the file listed them.
void guess_rig(Avatar& avatar);

}  // namespace floof
