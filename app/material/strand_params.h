#pragma once

#include <glm/vec3.hpp>
#include <string>

#include "material/parameter.h"

namespace floof {

inline constexpr int kMostStrands = 1'000'000;  ///< On one avatar.

/// A preset's `strands` section. The members, and what each means, are in strand_parameters.def.
struct StrandParams {
#define FLOOF_TABLE "material/strand_parameters.def"
#include "material/parameter_members.inc"

    bool operator==(const StrandParams&) const = default;
};

/// In the order that the studio and the docs show them, with each group's rows together.
ParameterTable<StrandParams> strand_parameters();

}  // namespace floof
