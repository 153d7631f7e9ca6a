// The fragment stage's end of coat_varyings.glsl.

#include "shading/coat_light.glsl"
#define VARYING in
#include "common/coat_varyings.glsl"

CoatLight fragment_light(vec4 mask) {
#if IS_VERTEX_LIT
    return CoatLight(v_diffuse, v_glow, v_highlight);
#else
    return light_coat(v_root, unit(v_fur_normal), v_bend, mask);
#endif
}
