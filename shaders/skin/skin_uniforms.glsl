#include "common/frame.glsl"
#include "common/surface.glsl"
#include "shading/copied_uniforms.glsl"

#if IS_TOON
#define FINISH_UNIFORMS(COPY) \
    COPY(vec3, rim_colour, appearance.rim_colour) \
    COPY(float, shade_shift, appearance.shade_shift) \
    COPY(float, shade_softness, appearance.shade_softness) \
    COPY(float, received_shadow, appearance.received_shadow)
#else
#define FINISH_UNIFORMS(COPY) \
    COPY(float, roughness, appearance.roughness) \
    COPY(float, metallic, appearance.metallic) \
    COPY(float, specular, appearance.specular) \
    COPY(float, unlit, appearance.unlit)
#endif

#define UNIFORM_COPIES(COPY) \
    LIGHT_UNIFORMS(COPY) \
    COLOUR_UNIFORMS(COPY) \
    FINISH_UNIFORMS(COPY) \
    COPY(float, length, shell_length) \
    COPY(float, bare_dye, surface.bare_dye)

#include "common/uniform_copies.glsl"
