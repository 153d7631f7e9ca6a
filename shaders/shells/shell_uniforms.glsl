#include "common/frame.glsl"
#include "common/surface.glsl"
#include "shading/copied_uniforms.glsl"

#define UNIFORM_COPIES(COPY) \
    LIGHT_UNIFORMS(COPY) \
    COLOUR_UNIFORMS(COPY) \
    COPY(float, color_variation, shell_color_variation) \
    COPY(float, clump_size, shell_clump_size) \
    COPY(float, tip_fade, shell_tip_fade) \
    COPY(float, coarseness, surface.coarseness) \
    COPY(vec2, half_viewport, frame.half_viewport)

#include "common/uniform_copies.glsl"
