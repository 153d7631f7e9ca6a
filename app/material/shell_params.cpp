#include "material/shell_params.h"

#include "core/input_limits.h"

namespace floof {

ParameterTable<ShellParams> shell_parameters() {
    static const ShellParams omitted;
    static const std::vector<Parameter<ShellParams>> table = {
#define FLOOF_ROW(key, kind, ...) {{#key, ValueKind::kind, omitted.key, __VA_ARGS__}, &ShellParams::key},
#define FLOOF_SWITCH(key, value, group, label, help) FLOOF_ROW(key, kSwitch, group, label, "", help)
#define FLOOF_WHOLE(key, value, min, max, ...) FLOOF_ROW(key, kWhole, __VA_ARGS__, min, max)
#define FLOOF_NUMBER(key, value, min, max, by, ...) FLOOF_ROW(key, kNumber, __VA_ARGS__, min, max, Scaling::by)
#define FLOOF_COLOUR(key, group, label, help) FLOOF_ROW(key, kColour, group, label, "", help)
#define FLOOF_CHOICE(key, group, label, help, ...) \
    FLOOF_ROW(key, kChoice, group, label, "", help, 0, 0, Scaling::kNone, {__VA_ARGS__})
#define FLOOF_FILE(key, group, label, help) FLOOF_ROW(key, kFile, group, label, "", help)
#include "material/shell_parameters.def"
#undef FLOOF_ROW
    };
    return table;
}

}  // namespace floof
