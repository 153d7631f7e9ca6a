#include "material/strand_params.h"

namespace floof {

ParameterTable<StrandParams> strand_parameters() {
    static const StrandParams omitted;
    static const std::vector<Parameter<StrandParams>> table = {
#define FLOOF_TABLE "material/strand_parameters.def"
#include "material/parameter_rows.inc"
    };
    return table;
}

}  // namespace floof
