// Widens a strand into a strip that faces the camera. Each point has a left and a right vertex.

#include "strands/strand_uniforms.glsl"

layout(binding = LOOKS_UNIT) uniform usamplerBuffer strand_looks;

noperspective out vec4 v_colour;  // Straight alpha.
noperspective out vec2 v_across;  // In pixels: from the strand's middle, and half its width.

void main() {
    pass_uniforms();
    uvec4 look = texelFetch(strand_looks, gl_VertexID / 2);
    float half_pixels = uintBitsToFloat(look.y);
    // Half a pixel more on each side reaches the middle of every pixel that the strand touches.
    v_across = vec2((half_pixels + 0.5) * float(gl_VertexID % 2 * 2 - 1), half_pixels);
    v_colour = vec4(unpackUnorm2x16(look.z), unpackUnorm2x16(look.w));
    gl_Position = project(uintBitsToFloat(texelFetch(strand_points, gl_VertexID / 2).xyz));
    gl_Position.xy += unpackSnorm2x16(look.x) * v_across.x / frame.half_viewport * gl_Position.w;
}
