#pragma once

#include <optional>

#include "material/parameter.h"

namespace floof {

/// A labelled row for a parameter of any kind but a file, with its unit and help. Gives the value if it was changed.
/// `height` is that of the avatar that lengths are measured against.
std::optional<Value> parameter_control(const ParameterInfo& parameter, const Value& value, float height = 1);

}  // namespace floof
