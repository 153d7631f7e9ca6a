// Covers as much of the pixel as the strand does, however thin it is. With HAS_FUR there are shells in the picture,
// and the strand goes to a layer over them or to one under them; app/render/strands/strand_layers.h explains.

#include "common/skin_edge.glsl"
#include "strands/strand_uniforms.glsl"

noperspective in vec4 v_colour;
noperspective in vec2 v_across;

layout(location = OVER_OUTPUT) out vec4 over;
#if HAS_FUR
layout(binding = SHELL_DEPTH_UNIT) uniform sampler2D shell_depth;
layout(location = UNDER_OUTPUT) out vec4 under;
#endif

void main() {
    pass_uniforms();
    float alpha = v_colour.a * saturate(min(v_across.x + 0.5, v_across.y) - max(v_across.x - 0.5, -v_across.y));
    vec4 colour = vec4(behind_skin_step(v_colour.rgb), 1);
#if HAS_FUR
    float depth_per_unit = frame.depth_per_pixel * frame.focal_pixels * gl_FragCoord.w;
    float behind = (gl_FragCoord.z - texelFetch(shell_depth, ivec2(gl_FragCoord.xy), 0).x) / depth_per_unit;
    // The shells' depth is that of their sparse tips, so a strand sinks into them gradually.
    float in_front = alpha * (1.0 - saturate(saturate(behind / (0.4 * strands.longest_shells)) + strands.layer_bias));
    over = colour * in_front;
    under = colour * (alpha - in_front) / max(1.0 - in_front, 1e-4);
#else
    over = colour * alpha;
#endif
}
