#include "common/surface.glsl"

#define UNIFORM_COPIES(COPY) \
    COPY(float, tip_fade, shell_tip_fade) \
    COPY(float, edge_fade, shell_edge_fade) \
    COPY(float, color_variation, shell_color_variation)

#include "common/uniform_copies.glsl"
