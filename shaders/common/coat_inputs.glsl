// The fragment stage's end of coat_varyings.glsl.

#include "shading/coat_light.glsl"
#define VARYING in
#include "common/coat_varyings.glsl"

// The cosine between the skin's normal and the eye.
float fragment_facing() {
#if IS_VERTEX_LIT
    return v_diffuse_and_facing.w;
#else
    return dot(unit(v_fur_normal), unit(frame.eye - v_root.xyz));
#endif
}

CoatLight fragment_light(vec4 mask) {
#if IS_VERTEX_LIT
    return CoatLight(v_diffuse_and_facing.rgb, v_glow, v_highlight, v_diffuse_and_facing.w);
#else
    return light_coat(v_root, unit(v_fur_normal), v_bend, mask);
#endif
}
