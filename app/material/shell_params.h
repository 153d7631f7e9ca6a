#pragma once

#include <glm/vec3.hpp>
#include <string>

#include "material/parameter.h"

namespace floof {

/// A preset's `shell` section. The members, and what each means, are in shell_parameters.def.
struct ShellParams {
#define FLOOF_TABLE "material/shell_parameters.def"
#include "material/parameter_members.inc"

    bool operator==(const ShellParams&) const = default;
};

/// In the order that the studio and the docs show them, with each group's rows together.
ParameterTable<ShellParams> shell_parameters();

}  // namespace floof
