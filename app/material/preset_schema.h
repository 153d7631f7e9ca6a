#pragma once

#include "core/json_file.h"

namespace floof {

/// A JSON Schema (draft 7) of a preset as Floof writes one, from the parameter tables.
Json preset_schema();

}  // namespace floof
