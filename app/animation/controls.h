#pragma once

#include <map>
#include <string>

#include "avatar/avatar.h"

namespace floof {

/// What an avatar has for each meaning that `understand_shape_name` knows. Each is named after where it came from.
using Controls = std::map<std::string, Expression, std::less<>>;

/// An expression that binds something comes before morphs that are found by name.
Controls find_controls(const Avatar& avatar);

/// Whether any of the control's morphs moves vertices that mostly follow this node.
bool moves_with_node(const Avatar& avatar, const Expression& control, int node);

}  // namespace floof
