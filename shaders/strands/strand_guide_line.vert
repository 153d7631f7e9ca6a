// The debug overlay: each guide as lines.

#include "strands/strands.glsl"

layout(location = SIMULATED_ROPES_LOCATION) uniform int simulated_ropes;

flat out vec3 v_colour;

void main() {
    int guide = gl_VertexID / (2 * strands.segments);
    int point = (gl_VertexID % (2 * strands.segments) + 1) / 2;
    vec4 root = texelFetch(guide_curves, curve_start(guide) + CURVE_ROOT);
    vec3 offset = point == 0 ? vec3(0) : texelFetch(guide_curves, curve_start(guide) + 2 + point).xyz;
    gl_Position = project(root.xyz + root.w * offset);

    bool simulated = uintBitsToFloat(guide_record(guide, 2).y) > 0.999 &&
                     int(guide_record(guide, 1).z) < simulated_ropes;
    bool is_lod = uintBitsToFloat(guide_record(guide, 3).w) >= 0.0;
    v_colour = simulated ? vec3(1, 0, 0) : is_lod ? vec3(0, 0.1, 1) : vec3(0, 0.5, 0);
}
