#include "material/sprite_params.h"

#include "core/input_limits.h"

namespace floof {

ParameterTable<SpriteParams> sprite_parameters() {
    static const SpriteParams omitted;
    static const std::vector<Parameter<SpriteParams>> table = {
#define FLOOF_TABLE "material/sprite_parameters.def"
#include "material/parameter_rows.inc"
    };
    return table;
}

}  // namespace floof
