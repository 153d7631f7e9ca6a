// What the skin's and the shells' vertex stages hand on. VARYING is `out` or `in`.

VARYING vec4 v_root;
VARYING float v_side_on;
VARYING vec2 v_base_uv;
VARYING vec2 v_mask_uv;
#if IS_VERTEX_LIT
VARYING vec3 v_diffuse;
VARYING vec3 v_glow;
VARYING vec3 v_highlight;
#else
VARYING vec3 v_fur_normal;
VARYING vec3 v_bend;
#endif
#if HAS_VERTEX_TINT
VARYING vec4 v_tint;
#else
const vec4 v_tint = vec4(1);
#endif
