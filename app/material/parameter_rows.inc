// Turns the rows of the table that FLOOF_TABLE names into Parameter values. `omitted` is a struct as constructed.

#define FLOOF_ROW(key, kind, ...) \
    {{#key, ValueKind::kind, omitted.key, __VA_ARGS__}, &std::remove_const_t<decltype(omitted)>::key},
#define FLOOF_SWITCH(key, value, group, label, help) FLOOF_ROW(key, kSwitch, group, label, "", help)
#define FLOOF_WHOLE(key, value, min, max, ...) FLOOF_ROW(key, kWhole, __VA_ARGS__, min, max)
#define FLOOF_NUMBER(key, value, min, max, by, ...) FLOOF_ROW(key, kNumber, __VA_ARGS__, min, max, Scaling::by)
#define FLOOF_COLOUR(key, group, label, help) FLOOF_ROW(key, kColour, group, label, "", help)
#define FLOOF_CHOICE(key, group, label, help, ...) \
    FLOOF_ROW(key, kChoice, group, label, "", help, 0, 0, Scaling::kNone, {__VA_ARGS__})
#define FLOOF_FILE(key, group, label, help) FLOOF_ROW(key, kFile, group, label, "", help)
#include FLOOF_TABLE
#undef FLOOF_ROW
#undef FLOOF_SWITCH
#undef FLOOF_WHOLE
#undef FLOOF_NUMBER
#undef FLOOF_COLOUR
#undef FLOOF_CHOICE
#undef FLOOF_FILE
#undef FLOOF_TABLE
