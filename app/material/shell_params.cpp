#include "material/shell_params.h"

#include "core/input_limits.h"

namespace floof {

ParameterTable<ShellParams> shell_parameters() {
    static const ShellParams omitted;
    static const std::vector<Parameter<ShellParams>> table = {
#define FLOOF_TABLE "material/shell_parameters.def"
#include "material/parameter_rows.inc"
    };
    return table;
}

}  // namespace floof
