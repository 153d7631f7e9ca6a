#include "common/surface.glsl"

in vec2 v_base_uv;

void main() {
#if IS_ALPHA_MASKED
    if (presence(sample_base(v_base_uv, mat2(dFdx(v_base_uv), dFdy(v_base_uv))).a) == 0.0) {
        discard;
    }
#endif
}
