#pragma once

#include <glm/vec3.hpp>
#include <string>

#include "material/parameter.h"

namespace floof {

/// A preset's `shell` section. The members, and what each means, are in shell_parameters.def.
struct ShellParams {
#define FLOOF_SWITCH(key, omitted, ...) bool key = omitted;
#define FLOOF_WHOLE(key, omitted, ...) int key = omitted;
#define FLOOF_NUMBER(key, omitted, ...) float key = omitted;
#define FLOOF_COLOUR(key, ...) glm::vec3 key{1};
#define FLOOF_CHOICE(key, group, label, help, first, ...) std::string key = first;
#define FLOOF_FILE(key, ...) std::string key;
#include "material/shell_parameters.def"

    bool operator==(const ShellParams&) const = default;
};

/// In the order that the studio and the docs show them, with each group's rows together.
ParameterTable<ShellParams> shell_parameters();

}  // namespace floof
