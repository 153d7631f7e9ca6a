#pragma once

#include <glm/vec3.hpp>
#include <string>

#include "material/parameter.h"

namespace floof {

/// A preset's `sprite` section. The members, and what each means, are in sprite_parameters.def.
struct SpriteParams {
#define FLOOF_TABLE "material/sprite_parameters.def"
#include "material/parameter_members.inc"

    bool operator==(const SpriteParams&) const = default;
};

/// In the order that the studio and the docs show them, with each group's rows together.
ParameterTable<SpriteParams> sprite_parameters();

}  // namespace floof
